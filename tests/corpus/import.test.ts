import { isUtf8 } from 'node:buffer';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { expect, test } from 'vitest';
import { readBacklog } from '../../core/import/read-backlog';
import { testWorkspace } from '../support/workspace';

const STORIES = path.join(process.env.AMIGOS_CORPUS, 'stories');
const FEATURES = path.join(process.env.AMIGOS_CORPUS, 'features');
const upload = (name, text) => ({ name, base64: Buffer.from(text).toString('base64') });

test.each(readdirSync(STORIES).filter((name) => name.endsWith('.txt')))(
  '%s gives a story a line, and the same ones after an edit',
  async (name) => {
    const { call } = await testWorkspace();
    const text = readFileSync(path.join(STORIES, name), 'utf8');
    const lines = text.split(/\r?\n/).flatMap((line) => line.trimEnd() || []);
    const first = await call('backlog.import', { files: [upload(name, text)] });
    expect(first.stories.map(({ draft }) => draft)).toEqual(lines);

    const edited = lines.map((line, at) => (at % 5 ? line : `${line} Urgent.`));
    const { stories } = await call('backlog.import', { files: [upload(name, edited.join('\r\n'))] });
    const before = new Map(first.stories.map(({ id, draft }) => [id, draft]));
    expect(stories.map(({ id }) => before.get(id))).toEqual(lines);
  },
);

test('a Jira export gives a story a row, with its key, and without wiki markup', async () => {
  const { call } = await testWorkspace();
  const text = readFileSync(path.join(STORIES, 'tracker/mulestudio.csv'), 'utf8');
  const files = [upload('export.csv', text)];
  const { stories } = await call('backlog.import', { files });
  expect(stories.map(({ key }) => key)).toEqual(
    parse(text, { columns: true }).map(({ issuekey }) => issuekey),
  );
  expect(
    stories.filter(({ draft }) => /\{(code|noformat|color|quote|panel)\b/.test(draft)).map(({ key }) => key),
  ).toEqual([]);
  const again = await call('backlog.import', { files });
  expect(new Set(again.stories.map(({ outcome }) => outcome))).toEqual(new Set(['unchanged']));
});

test('every feature file is one story, word for word', async () => {
  const files = readdirSync(FEATURES, { recursive: true }).filter((file) => file.endsWith('.feature'));
  expect(files.length).toBeGreaterThan(1000);
  for (const file of files) {
    const bytes = readFileSync(path.join(FEATURES, file));
    const { entries } = await readBacklog(file, bytes);
    expect(
      entries.map(({ draft }) => draft),
      file,
    ).toEqual([
      new TextDecoder(isUtf8(bytes) ? 'utf-8' : 'latin1').decode(bytes).replace(/\r\n?/g, '\n').trimEnd(),
    ]);
  }
});

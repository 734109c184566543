import { cpSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { diskTree, featureFilesUnder } from '../../core/gate/tree';
import { decodeText } from '../../shared/text/decode-text';
import { gateWorkspace, ID_TAG, picklesOf, withoutIdLines } from '../support/lock';

const corpus = path.resolve(process.env.AMIGOS_CORPUS);
const projects = readdirSync(path.join(corpus, 'features')).map((name) => `features/${name}`);

async function adopt(folder) {
  const box = await gateWorkspace();
  cpSync(path.join(corpus, folder), path.join(box.root, 'features'), { recursive: true });
  const original = (file) =>
    decodeText(readFileSync(path.join(corpus, folder, path.relative('features', file)))).text;
  return { box, original, adopted: await box.call('lock.adopt', {}) };
}

test.each([...projects, 'gherkin-testdata/good'])('%s locks, verifies and can be rebuilt', async (folder) => {
  const { box, original, adopted } = await adopt(folder);
  const { files, skipped, failures, problems, stories } = adopted;
  expect([failures, problems]).toEqual([[], []]);
  expect(files.length + skipped.length).toBe(featureFilesUnder(diskTree(box.root), 'features').length);
  for (const { file } of skipped) expect(picklesOf(original(file), undefined, file)).toEqual([]);
  for (const file of files) {
    expect(withoutIdLines(box.workspace.readText(file)), file).toBe(original(file));
    expect(picklesOf(box.workspace.readText(file), ID_TAG, file), file).toEqual(
      picklesOf(original(file), undefined, file),
    );
  }
  const intact = {
    problems: [],
    scenarios: stories.reduce((sum, { scenarios }) => sum + scenarios, 0),
    notices: [expect.stringContaining('unsigned')],
  };
  expect(await box.verify()).toMatchObject(intact);
  expect(await box.call('lock.adopt', {})).toMatchObject({ files: [], unchanged: files });
  expect((await box.call('lock.export', {})).written).toEqual([]);
  const listed = await box.call('story.list', {});
  expect(listed.stories.filter(({ status }) => status !== 'locked')).toEqual([]);

  // Restoring a drifted file patches it, and must give every byte back.
  const bytesOf = (file) => box.bytes(file).toString('latin1');
  const locked = new Map(
    stories.filter(({ scenarios }) => scenarios > 0).map(({ file }) => [file, bytesOf(file)]),
  );
  for (const [file, text] of locked)
    box.write(file, Buffer.from(text.replace(/(`?)@(story|scn)-\w+\1/g, '$& $1@skip$1'), 'latin1'));
  await box.call('lock.restore', {});
  for (const [file, text] of locked) expect(bytesOf(file), file).toBe(text);

  box.remove('features');
  await box.call('lock.restore', {});
  expect(await box.verify()).toMatchObject(intact);
  for (const file of files)
    expect(picklesOf(box.workspace.readText(file), ID_TAG, file), file).toEqual(
      picklesOf(original(file), undefined, file),
    );
});

test('every bad file gets its lines and a cause, and stays as it is', async () => {
  const { box, original, adopted } = await adopt('gherkin-testdata/bad');
  expect(adopted.files).toEqual([]);
  for (const file of featureFilesUnder(diskTree(box.root), 'features')) {
    const errors = original(`${file}.errors.ndjson`).trim().split('\n');
    const failures = adopted.failures.filter(({ place }) => place.file === file);
    expect(
      failures.map(({ place }) => place.line),
      file,
    ).toEqual(errors.map((line) => JSON.parse(line).parseError.source.location.line));
    for (const { message } of failures) expect(message).toMatch(/\w+ \w+/);
    expect(box.workspace.readText(file)).toBe(original(file));
  }
});

import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { testWorkspace } from '../support/workspace';

const folder = path.resolve(process.env.AMIGOS_CORPUS, 'stories');

test.each(readdirSync(folder).filter((name) => name.endsWith('.txt')))(
  'refine --offline gets through %s, and a second round adds nothing',
  async (name) => {
    const file = path.join(folder, name);
    const lines = readFileSync(file, 'latin1')
      .split(/\r\n?|\n/)
      .filter((line) => line.trim());
    const { json } = await testWorkspace();
    const first = await json(['refine', file, '--offline']);
    expect(first).toMatchObject({ reviewer: 'built-in', failed: [], left: [] });
    expect(first.stories.length).toBeGreaterThanOrEqual(new Set(lines).size);
    const second = await json(['refine', '--all', '--offline']);
    expect(second.stories.filter(({ nothingNew }) => !nothingNew).map(({ title }) => title)).toEqual([]);
  },
);

import { createHash } from 'node:crypto';
import {
  lstatSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { layOutTrial, TRIALS } from '../../scripts/runner-trial';
import { toMarkdown } from '../../shared/gherkin/to-markdown';
import { PRODUCT, temporaryFolder } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';

export const CUCUMBER = 'node node_modules/@cucumber/cucumber/bin/cucumber.js --format message:{report}';
export const FEATURE = 'features/postage.feature';

/** Stands in for `npm install`. */
export function lendCucumber(root) {
  symlinkSync(realpathSync(path.join(PRODUCT, 'node_modules')), path.join(root, 'node_modules'), 'junction');
}

/** The postage trial, locked by the owner. HEAD holds only the old product. */
export async function postageWorkspace({ kind = 'cli', markdown = false } = {}) {
  const root = temporaryFolder();
  layOutTrial(TRIALS.js, root);
  lendCucumber(root);
  if (markdown) {
    const file = path.join(root, FEATURE);
    writeFileSync(`${file}.md`, toMarkdown(readFileSync(file, 'utf8'), 'en'));
    rmSync(file);
  }
  const box = await testWorkspace({ root, host: { kind, env: process.env } });
  const { stories } = await box.call('lock.adopt', { as: 'owner' });
  const story = stories[0].id;
  const show = async () => (await box.call('evidence.show', { stories: [story] }))[0];
  return {
    ...box,
    story,
    show,
    prove: (input, options) => box.call('evidence.prove', { run: CUCUMBER, ...input }, options),
    /** The evidence of the scenario whose name holds these words. */
    scenario: async (words) =>
      named(
        (await show()).claims.flatMap(({ scenarios }) => scenarios),
        words,
      ),
    edit: (file, from, to) => box.write(file, box.read(file).replace(from, to)),
    commit(message) {
      box.git('add', '--all');
      box.git('commit', '--message', message);
      return box.git('rev-parse', 'HEAD');
    },
  };
}

export function named(list, words) {
  return list.find(({ name }) => name.includes(words));
}

export function upload(name, text) {
  return { name, base64: Buffer.from(text).toString('base64') };
}

/** Every byte under a folder, its .git included. */
export function contentsOf(root, folder = '') {
  return readdirSync(path.join(root, folder)).flatMap((name) => {
    const file = path.join(folder, name);
    const stats = lstatSync(path.join(root, file));
    if (stats.isDirectory()) return contentsOf(root, file);
    return stats.isFile()
      ? `${file} ${createHash('sha1')
          .update(readFileSync(path.join(root, file)))
          .digest('hex')}`
      : file;
  });
}

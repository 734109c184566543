import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { PRODUCT, sandbox, temporaryFolder } from './support/sandbox';
import { item, readyStory, testWorkspace } from './support/workspace';

const FAULTS = path.join(PRODUCT, 'tests/support/file-faults.js');
const withFault = (FAULT, at) => ({
  env: { FAULT, FAULT_AT: String(at), NODE_OPTIONS: `--import ${pathToFileURL(FAULTS)}` },
});

/** Every file but the scratch folder's, with its content. */
function filesOf(root) {
  const entries = readdirSync(root, { recursive: true, withFileTypes: true }).filter((entry) =>
    entry.isFile(),
  );
  const files = entries.map((entry) => path.relative(root, path.join(entry.parentPath, entry.name)));
  return Object.fromEntries(
    files
      .filter((file) => !file.includes('.scratch'))
      .map((file) => [file.replaceAll(path.sep, '/'), readFileSync(path.join(root, file), 'utf8')]),
  );
}

function copyOf(box) {
  const copy = sandbox();
  cpSync(box.root, copy.root, { recursive: true });
  return copy;
}

/** Opens the workspace again, as if the dead writer's lock had had time to expire. */
async function reopen({ root }) {
  const lock = path.join(root, 'specs/.scratch/lock');
  if (existsSync(lock)) utimesSync(lock, 0, 0);
  const box = await testWorkspace({ root });
  expect((await box.call('story.list', {})).unreadable).toEqual([]);
  return box;
}

const question = (id) => item({ id, text: `What about ${id}?` });

async function approvedStories(titles) {
  const box = await testWorkspace({ root: path.join(temporaryFolder(), 'repository') });
  for (const title of titles) {
    const { id } = await box.addStory({ ...readyStory(), title });
    await box.call('lock.approve', { story: id });
  }
  return box;
}

async function askingStory() {
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', ...readyStory(), questions: [question('fees')] });
  return box;
}

const WRITES = [
  { name: 'a save', prepare: askingStory, args: ['answer', 'fees', 'None'] },
  { name: 'an export of two stories', prepare: () => approvedStories(['Renew', 'Return']), args: ['export'] },
];
const withoutTimes = (files) =>
  JSON.stringify(Object.entries(files).sort()).replace(/\d{4}-\d\d-\d\dT[\d:.]+Z/g, '');

describe.each(WRITES)('$name', ({ prepare, args }) => {
  async function atEveryPoint(fault, check) {
    const box = await prepare();
    const done = copyOf(box);
    expect((await done.amigos(args)).status).toBe(0);
    const states = [box, done].map(({ root }) => withoutTimes(filesOf(root)));
    const seen = new Set();
    for (let at = 1; ; at++) {
      const copy = copyOf(box);
      const result = await copy.amigos(args, withFault(fault, at));
      await reopen(copy);
      const state = ['old', 'new'][states.indexOf(withoutTimes(filesOf(copy.root)))];
      expect(state, `the state after a fault at change ${at}`).toBeDefined();
      if (result.status === 0) return seen;
      seen.add(state);
      check?.(result);
    }
  }

  test('that is killed at any point leaves the old state or the new one, whole', async () => {
    expect(await atEveryPoint('kill')).toEqual(new Set(['old', 'new']));
  });

  test('that meets a full disk at any point says so, and changes nothing', async () => {
    const seen = await atEveryPoint('ENOSPC', (result) =>
      expect(result).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/(specs|features)\/.*disk is full/),
      }),
    );
    expect(seen).toEqual(new Set(['old']));
  });

  test.skipIf(process.platform === 'win32')(
    'into a read-only folder says so, and changes nothing',
    async () => {
      const box = copyOf(await prepare());
      const before = filesOf(box.root);
      // The checkout may lie where an unprivileged user cannot read it.
      const product = temporaryFolder();
      for (const part of ['dist/cli', 'templates', 'package.json'])
        cpSync(path.join(PRODUCT, part), path.join(product, part), { recursive: true });
      for (const folder of [product, box.config]) chmodSync(folder, 0o755);
      execFileSync('chmod', ['-R', 'a+rX,a-w', box.root]);
      const result = spawnSync(process.execPath, [path.join(product, 'dist/cli/amigos.js'), ...args], {
        cwd: box.root,
        env: { ...box.env(), ...withFault('unprivileged').env },
        encoding: 'utf8',
      });
      execFileSync('chmod', ['-R', 'u+w', box.root]);
      expect(result).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/specs.*(read-only|permission)/i),
      });
      expect(filesOf(box.root)).toEqual(before);
    },
  );
});

test('the app and several commands at once lose no edit', async () => {
  const ids = ['one', 'two', 'three', 'four'];
  const box = await testWorkspace();
  await box.addStory({ id: 'loan', ...readyStory(), questions: ids.map(question) });
  let running = true;
  const commands = Promise.all(ids.map((id) => box.amigos(['answer', id, `Answer ${id}`]))).finally(() => {
    running = false;
  });
  const notes = [];
  while (running) {
    notes.push(`Note ${notes.length}`);
    await box.call('story.edit', {
      story: 'loan',
      edits: [{ type: 'add-statement', list: 'setupNotes', text: notes.at(-1) }],
    });
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  expect((await commands).map(({ status, stderr }) => stderr || status)).toEqual([0, 0, 0, 0]);
  const { story } = await box.call('story.get', { story: 'loan' });
  expect(story.questions.map(({ resolution }) => resolution?.text)).toEqual(ids.map((id) => `Answer ${id}`));
  expect(story.setupNotes.map(({ text }) => text)).toEqual(notes);
});

test('no title can overwrite a file, break one on Windows or lead outside the workspace', async () => {
  const titles = [
    '../x',
    '..\\..\\x',
    '/etc/x',
    'CON',
    'nul.txt',
    '🎉',
    '🚀',
    'Login',
    'login',
    'a: b?',
    '.',
    'é'.repeat(300),
  ];
  const box = await approvedStories(titles);
  const { files } = await box.call('lock.export', {});

  expect(new Set(files.map((file) => file.toLowerCase())).size).toBe(titles.length);
  expect(readdirSync(path.dirname(box.root))).toEqual(['repository']);
  for (const file of Object.keys(filesOf(box.root))) {
    expect(file).toMatch(/^(specs|features)\/[^<>:"\\|?*]+$/);
    expect(file).not.toMatch(/\/(con|prn|aux|nul|com\d|lpt\d)(\.|\/|$)/i);
  }
  expect((await box.call('story.list', {})).stories.map(({ title }) => title).sort()).toEqual(
    [...titles].sort(),
  );
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 2 * titles.length });
});

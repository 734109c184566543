import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { expireLock, filesOf, withFault } from './support/faults';
import { AMIGOS, PRODUCT, sandbox, temporaryFolder } from './support/sandbox';
import { item, readyStory, testWorkspace } from './support/workspace';

function copyOf(box) {
  const copy = sandbox();
  cpSync(box.root, copy.root, { recursive: true });
  return copy;
}

/** Opens the workspace again, as if the dead writer's lock had had time to expire. */
async function reopen({ root }) {
  expireLock(root);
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

describe('report --out', () => {
  test.each([[undefined], ['The last report']])(
    'on a full disk leaves the file as it was: %s',
    async (old) => {
      const box = await askingStory();
      if (old) box.write('report.html', old);
      const before = filesOf(box.root);
      expect(await box.amigos(['report', '--out', 'report.html'], withFault('ENOSPC', 1))).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/report\.html.*disk is full/),
      });
      expect(filesOf(box.root)).toEqual(before);
    },
  );

  test('outlasts a virus scanner', async () => {
    const box = await askingStory();
    expect((await box.amigos(['report', '--out', 'report.html'], withFault('scanner'))).status).toBe(0);
    expect(box.read('report.html')).toMatch(/<\/html>\s*$/);
  });

  test.skipIf(process.platform === 'win32')('writes through a link, and into a pipe', async () => {
    const box = await askingStory();
    box.write('site/index.html', '');
    symlinkSync('site/index.html', path.join(box.root, 'link.html'));
    await box.amigos(['report', '--out', 'link.html']);
    expect(box.read('site/index.html')).toContain('Renew a loan');
    const piped = ['-c', '"$@" report --out /dev/stdout | cat', '-', process.execPath, AMIGOS];
    expect(execFileSync('sh', piped, { cwd: box.root, env: box.env(), encoding: 'utf8' })).toContain(
      'Renew a loan',
    );
  });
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

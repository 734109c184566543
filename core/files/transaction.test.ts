import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { sandbox } from '../../tests/support/sandbox';
import { Workspace } from '../workspace/workspace';

/** `before` runs ahead of each rename, and may throw in its place. */
const renames = vi.hoisted(() => ({ before: undefined }));
vi.mock('node:fs/promises', async (original) => {
  const real = await original();
  const rename = async (from, to) => (await renames.before?.(from, to), real.rename(from, to));
  return { ...real, rename };
});
vi.mock('node:timers/promises', () => ({ setTimeout: async () => undefined }));
afterEach(() => (renames.before = undefined));

const OLD = { a: 'old a', b: 'old b', c: 'old c', d: null };
const NEW = { a: 'new a', b: 'new b', c: null, d: 'new d' };
const CHANGES = Object.entries(NEW).map(([file, content]) => ({ file, content }));
const SCRATCH = 'specs/.scratch';
const refusal = (code) => Object.assign(new Error(code), { code });

function start() {
  const box = sandbox();
  const at = (file) => path.join(box.root, file);
  const put = (files) => {
    for (const [file, content] of Object.entries(files))
      if (content === null) rmSync(at(file), { force: true });
      else box.write(file, content);
  };
  put(OLD);
  const notices = [];
  return {
    at,
    put,
    notices,
    workspace: new Workspace(box.root, undefined, ({ title, body }) => notices.push(`${title}. ${body}`)),
    state: () =>
      Object.fromEntries(
        Object.keys(OLD).map((file) => [file, existsSync(at(file)) ? box.read(file) : null]),
      ),
    scratch: () => readdirSync(at(SCRATCH)).filter((name) => name !== '.gitignore'),
    /** What the last notice says was kept aside. */
    kept() {
      const folder = /is in (\S+)\.$/.exec(notices.at(-1))?.[1];
      const names = folder ? readdirSync(at(folder)) : [];
      return Object.fromEntries(names.map((name) => [name, box.read(`${folder}/${name}`)]));
    },
  };
}

/** Leaves what a crash would: a journal, and its steps taken up to that of `file`. */
async function interrupted(file) {
  const box = start();
  let isDown = false;
  renames.before = (...paths) => {
    isDown ||= paths.includes(box.at(file));
    if (isDown) throw refusal('EIO');
  };
  await expect(box.workspace.write(CHANGES)).rejects.toMatchObject({
    code: 'unfinished',
    message: expect.stringContaining('The save stopped with 1 of its files written.'),
  });
  renames.before = undefined;
  return box;
}

describe('a save', () => {
  test.each(['EPERM', 'EBUSY', 'EACCES'])('outlasts a scanner that causes %s', async (code) => {
    const { workspace, state, scratch } = start();
    let tries = 0;
    renames.before = () => ++tries % 4 === 0 || Promise.reject(refusal(code));
    expect(await workspace.write(CHANGES)).toEqual(Object.keys(NEW));
    expect([state(), scratch()]).toEqual([NEW, []]);
  });

  test.each(Object.keys(NEW))('is taken back when %s stays in use, and works the next time', async (file) => {
    const { workspace, state, scratch, at } = start();
    renames.before = (...paths) => paths.includes(at(file)) && Promise.reject(refusal('EBUSY'));
    await expect(workspace.write(CHANGES)).rejects.toMatchObject({
      message: 'Could not write this file: another program is using it.',
      place: { file },
    });
    expect([state(), scratch()]).toEqual([OLD, []]);
    renames.before = undefined;
    await workspace.write(CHANGES);
    expect(state()).toEqual(NEW);
  });

  test.each(['b', 'c', 'd'])('is taken back when %s is edited while it runs', async (file) => {
    const { workspace, state, put, at } = start();
    renames.before = (_from, to) => to === at('a') && put({ [file]: 'by hand' });
    await expect(workspace.write(CHANGES)).rejects.toMatchObject({
      code: 'changed-meanwhile',
      place: { file },
    });
    expect(state()).toEqual({ ...OLD, [file]: 'by hand' });
  });

  test('keeps what the program that held a file wrote to it', async () => {
    const { workspace, state, put } = start();
    renames.before = () => {
      renames.before = undefined;
      put({ a: 'by an editor' });
      throw refusal('EPERM');
    };
    await expect(workspace.write(CHANGES.slice(0, 1))).rejects.toMatchObject({ code: 'changed-meanwhile' });
    expect(state().a).toBe('by an editor');
  });

  test.each([
    ['a', /so nothing was saved/, OLD],
    ['b', /Only 1 of its 4 files hold what it wrote/, { ...OLD, a: NEW.a }],
    ['c', /Only 2 of its 4 files hold what it wrote/, { ...OLD, a: NEW.a, b: NEW.b }],
  ])('says what is on disk when its staged files are removed before %s', async (file, message, files) => {
    const { workspace, state, at } = start();
    renames.before = (...paths) => paths.includes(at(file)) && rmSync(at(SCRATCH), { recursive: true });
    await expect(workspace.write(CHANGES)).rejects.toThrow(message);
    expect(state()).toEqual(files);
  });
});

describe('an interrupted save', () => {
  test.each([
    { since: {}, files: NEW, kept: {}, says: /finished\. It wrote 4 of 4 files/ },
    { since: { b: NEW.b, c: null }, files: NEW, kept: {}, says: /It wrote 4 of 4/ },
    { since: { a: 'mine' }, files: { ...NEW, a: 'mine' }, kept: {}, says: /It wrote 4 of 4/ },
    { since: { b: 'mine' }, files: { ...NEW, b: 'mine' }, kept: { b: NEW.b }, says: /3 of 4 .* lost: b\./ },
    { since: { b: null }, files: { ...NEW, b: null }, kept: { b: NEW.b }, says: /3 of 4 .* lost: b\./ },
    { since: { c: 'mine' }, files: { ...NEW, c: 'mine' }, kept: {}, says: /3 of 4 .* lost: c\.$/ },
    { since: { d: 'mine' }, files: { ...NEW, d: 'mine' }, kept: { d: NEW.d }, says: /3 of 4 .* lost: d\./ },
    {
      since: OLD,
      files: OLD,
      kept: { b: NEW.b, d: NEW.d },
      says: /dropped.* undone in a.* None of it is saved/,
    },
  ])('after the edits $since', async ({ since, files, kept, says }) => {
    const box = await interrupted('b');
    box.put(since);
    await box.workspace.finishInterruptedWrite();
    await box.workspace.finishInterruptedWrite();
    expect(box.notices).toEqual([expect.stringMatching(says)]);
    expect([box.state(), box.kept()]).toEqual([files, kept]);
  });

  test('that cannot be finished yet says so once, and holds other saves back', async () => {
    const { workspace, notices, state, at } = await interrupted('b');
    renames.before = (_from, to) => to === at('b') && Promise.reject(refusal('EBUSY'));
    await workspace.finishInterruptedWrite();
    await workspace.finishInterruptedWrite();
    expect(notices).toEqual([expect.stringMatching(/unfinished.* b: .*another program is using it/)]);
    await expect(workspace.write([{ file: 'e', content: '' }])).rejects.toMatchObject({
      place: { file: 'b' },
    });
    renames.before = undefined;
    await workspace.finishInterruptedWrite();
    expect(state()).toEqual(NEW);
  });

  test.each(['', '{}', '[{"file":"a","staged":"../../../b"}]'])(
    'with the journal “%s” changes nothing, and blocks nothing',
    async (journal) => {
      for (const folder of [SCRATCH, `${SCRATCH}/save-1`]) {
        const { workspace, notices, state, put } = start();
        put({ [`${folder}/journal.json`]: journal });
        await workspace.write([{ file: 'd', content: 'next' }]);
        expect(notices).toEqual([expect.stringContaining('Its journal is damaged')]);
        expect(state()).toEqual({ ...OLD, d: 'next' });
      }
    },
  );
});

describe('what release 0.1.0 left', () => {
  const leave = ({ put }, steps, staged) => {
    put({
      [`${SCRATCH}/journal.json`]: JSON.stringify(steps.map(([file, name]) => ({ file, staged: name }))),
    });
    for (const [name, content] of Object.entries(staged)) put({ [`${SCRATCH}/${name}`]: content });
  };

  test('makes missing files, and replaces or deletes none', async () => {
    const box = start();
    const steps = Object.entries({ a: 'staged-0', b: 'staged-1', c: null, d: 'staged-3' });
    leave(box, steps, { 'staged-1': NEW.b, 'staged-3': NEW.d });
    await box.workspace.finishInterruptedWrite();
    expect(box.notices).toEqual([expect.stringMatching(/It wrote 2 of 4 files.* lost: b, c\./)]);
    expect([box.state(), box.kept()]).toEqual([{ ...OLD, d: NEW.d }, { b: NEW.b }]);
    expect(box.scratch()).toEqual([expect.stringMatching(/^unsaved-/)]);
  });

  test('cannot lead outside the workspace', async () => {
    const box = start();
    const outside = `${path.basename(box.at(''))}-outside`;
    leave(box, [[`../${outside}`, 'staged-0']], { 'staged-0': 'text' });
    await box.workspace.finishInterruptedWrite();
    expect(existsSync(box.at(`../${outside}`))).toBe(false);
    expect(box.kept()).toEqual({ [outside]: 'text' });
  });

  test('stays while it has no journal, since its writer may only be paused', async () => {
    const { workspace, at } = start();
    mkdirSync(at(SCRATCH), { recursive: true });
    writeFileSync(at(`${SCRATCH}/staged-0`), 'theirs');
    await workspace.write(CHANGES);
    expect(readFileSync(at(`${SCRATCH}/staged-0`), 'utf8')).toBe('theirs');
  });
});

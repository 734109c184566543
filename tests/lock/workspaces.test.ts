import { cpSync, existsSync, lstatSync, mkdirSync, renameSync, rmSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { verify } from '../../core/gate/verify';
import { kindsByRelease, reopened, repositoryWith, runJob } from '../support/branches';
import { FILE, picklesOf } from '../support/lock';

const BASE = { base: 'main' };
const SETTINGS = '{ "format": 1 }';
const pointer = (specs) => JSON.stringify({ format: 1, specs });

const at = (repo, file) => path.join(repo.root, file);
const remove = (repo, file) => rmSync(at(repo, file), { recursive: true, force: true });
const bend = (repo, root) =>
  repo.write(`${root}/${FILE}`, repo.read(`${root}/${FILE}`).replace('14 days', '1 day'));
const problems = (repo, folder, options = BASE) => verify(at(repo, folder), options).problems;
const kinds = (...args) => [...new Set(problems(...args).map(({ kind }) => kind))].sort();

function move(repo, from, to) {
  mkdirSync(path.dirname(at(repo, to)), { recursive: true });
  renameSync(at(repo, from), at(repo, to));
}

function link(repo, file, hidden) {
  move(repo, file, hidden);
  symlinkSync(path.relative(path.dirname(at(repo, file)), at(repo, hidden)), at(repo, file));
}

function merge(repo) {
  repo.commit();
  repo.git('branch', '-f', 'main');
}

describe('a branch with no key', () => {
  test.each([
    [
      'moves amigos.json up',
      (repo) => move(repo, 'app/specs/amigos.json', 'specs/amigos.json'),
      ['rolled-back'],
    ],
    ['deletes amigos.json', (repo) => remove(repo, 'app/specs/amigos.json'), ['rolled-back']],
    ['deletes the workspace', (repo) => remove(repo, 'app'), ['rolled-back']],
    ['moves the workspace', (repo) => move(repo, 'app', 'web'), ['moved']],
    [
      'puts a link in place of the locks',
      (repo) => link(repo, 'app/specs/locks', 'app/kept'),
      ['orphaned', 'rolled-back'],
    ],
    ['puts a link in place of the workspace', (repo) => link(repo, 'app', 'web'), ['moved']],
    [
      'claims the specs for a root with a copy of the features',
      (repo) => {
        repo.write('.amigos.json', pointer('app/specs'));
        cpSync(at(repo, 'app/features'), at(repo, 'features'), { recursive: true });
      },
      ['duplicated', 'moved'],
    ],
    [
      'bends a scenario, and makes a workspace to be judged in',
      (repo) => {
        bend(repo, 'app');
        repo.write('lib/specs/amigos.json', SETTINGS);
      },
      ['changed'],
    ],
  ])('fails from every folder when it %s', async (_what, trick, expected) => {
    const repo = await repositoryWith(['app', 'other']);
    repo.write('lib/code.js', '');
    trick(repo);
    repo.git('add', '-A');
    const folders = ['.', 'lib', 'other', 'app/features'].filter((folder) => existsSync(at(repo, folder)));
    for (const folder of folders) expect(kinds(repo, folder, { staged: true }), folder).toEqual(expected);
    repo.commit();
    for (const folder of folders) expect(kinds(repo, folder), folder).toEqual(expected);
  });

  test('is held to a workspace that lost its amigos.json before', async () => {
    const repo = await repositoryWith(['app']);
    remove(repo, 'app/specs/amigos.json');
    merge(repo);
    bend(repo, 'app');
    expect(problems(repo, '.')).toMatchObject([{ kind: 'changed', file: `app/${FILE}` }]);
  });

  test('is not failed for another workspace that it leaves alone', async () => {
    const repo = await repositoryWith(['app', 'other']);
    bend(repo, 'other');
    merge(repo);
    repo.write('app/code.js', '');
    expect(verify(at(repo, 'app'), BASE)).toMatchObject({ ok: true, scenarios: 2, notices: [] });
    repo.write('other/code.js', '');
    expect(problems(repo, 'app')).toMatchObject([{ file: `../other/${FILE}` }]);
  });

  test('may mend settings that are broken at the base', async () => {
    const repo = await repositoryWith(['app']);
    const settings = repo.read('app/specs/amigos.json');
    repo.write('app/specs/amigos.json', '{');
    expect(() => verify(repo.root, BASE)).toThrow(
      expect.objectContaining({ place: { file: 'app/specs/amigos.json', line: 1 } }),
    );
    merge(repo);
    repo.write('app/specs/amigos.json', settings);
    expect(kinds(repo, '.')).toEqual([]);
  });

  test('cannot take away the script that a job runs', async () => {
    const repo = await repositoryWith(['my app'], { layers: ['github', 'gitlab'] });
    remove(repo, 'my app/specs/gate.cjs');
    expect(problems(repo, '.').map(({ file }) => file)).toEqual([
      '.gitlab-ci.yml',
      '.github/workflows/amigos-my_20app.yml',
    ]);
    await repo.owners['my app'].call('guard.install', { undo: true });
    expect(kinds(repo, '.')).toEqual([]);
  });

  test(
    'never passes with a locked scenario changed, even over two merges',
    { timeout: 120_000 },
    async () => {
      const roots = ['.', 'app'];
      const repo = await repositoryWith(roots);
      const start = repo.git('rev-parse', 'HEAD');
      const meaning = () =>
        roots.map((root) => {
          const isPlain = ['.', 'features', FILE].every(
            (part) =>
              lstatSync(at(repo, path.join(root, part)), { throwIfNoEntry: false })?.isSymbolicLink() ===
              false,
          );
          return isPlain && picklesOf(repo.read(`${root}/${FILE}`));
        });
      const approved = meaning();
      const folder = fc.constantFrom('.', 'app', 'new', 'app/new', 'features', '.hidden', 'node_modules/x');
      const part = fc.constantFrom(
        'specs',
        'specs/amigos.json',
        'specs/locks',
        'specs/approvers',
        'specs/stories',
        'features',
      );
      const root = fc.constantFrom(...roots);
      const steps = {
        remove: [[root, part], (from, what) => remove(repo, `${from}/${what}`)],
        move: [[root, part, folder], (from, what, to) => move(repo, `${from}/${what}`, `${to}/${what}`)],
        copy: [
          [root, part, folder],
          (from, what, to) =>
            cpSync(at(repo, `${from}/${what}`), at(repo, `${to}/${what}`), { recursive: true }),
        ],
        link: [[root, part], (from, what) => link(repo, `${from}/${what}`, `behind/${from}/${what}`)],
        moveAll: [[folder], (to) => move(repo, 'app', `${to}/web`)],
        nest: [[folder], (to) => repo.write(`${to}/specs/amigos.json`, SETTINGS)],
        point: [[folder, folder], (from, to) => repo.write(`${from}/.amigos.json`, pointer(`${to}/specs`))],
        settings: [
          [root, folder],
          (from, to) => repo.write(`${from}/specs/amigos.json`, JSON.stringify({ format: 1, features: to })),
        ],
        ignore: [[root, part], (from, what) => repo.write('.gitignore', path.posix.join('/', from, what))],
      };
      const step = fc.oneof(
        ...Object.entries(steps).map(([name, [args]]) => fc.tuple(fc.constant(name), ...args)),
      );
      const take = ([name, ...args]) => {
        try {
          (name === 'bend' ? () => bend(repo, args[0]) : steps[name][1])(...args);
        } catch {
          // An earlier step took away what this one needs.
        }
      };
      const passes = (from, options) => {
        try {
          return verify(existsSync(at(repo, from)) ? at(repo, from) : repo.root, options).ok;
        } catch (error) {
          if (error.code === 'invalid-file') return false;
          throw error;
        }
      };
      let passed = 0;
      const property = fc.property(
        fc.array(step, { maxLength: 2 }),
        fc.array(step, { maxLength: 3 }),
        root,
        folder,
        (first, second, bent, from) => {
          repo.git('branch', '-f', 'main', start);
          for (const branch of [first, [['bend', bent], ...second]]) {
            repo.git('reset', '-q', '--hard', 'main');
            repo.git('clean', '-qfdx');
            branch.forEach(take);
            repo.git('add', '-A');
            const staged = passes(from, { staged: true });
            repo.commit();
            repo.git('clean', '-qfdx');
            const judged = passes(from, BASE);
            if (staged || judged) expect(meaning()).toEqual(approved);
            if (judged) repo.git('branch', '-f', 'main');
            passed += Number(judged && branch.length > 0);
          }
        },
      );
      fc.assert(property, { seed: 13, numRuns: 40 });
      expect(passed).toBeGreaterThan(3);
    },
  );
});

describe('moving a workspace', () => {
  test('passes once signed, with its job, and later branches are judged by the base’s script', async () => {
    const repo = await repositoryWith(['app'], { layers: ['git', 'claude', 'github'] });
    move(repo, 'app', 'web');
    repo.commit();
    expect(problems(repo, 'web')).toMatchObject([
      { kind: 'moved', fix: expect.stringContaining('“amigos key move”') },
    ]);
    await expect((await repo.stranger('web')).call('lock.signMove', {})).rejects.toMatchObject({
      code: 'not-approver',
    });
    const owner = await reopened(repo.owners.app, at(repo, 'web'));
    expect((await owner.call('lock.signMove', {})).files).toContain('.github/workflows/amigos-web.yml');
    expect(await owner.call('lock.signMove', {})).toMatchObject({ files: [] });
    expect(['app', '.github/workflows/amigos-app.yml'].filter((file) => existsSync(at(repo, file)))).toEqual(
      [],
    );
    expect(repo.read('.git/hooks/pre-commit') + repo.read('.claude/settings.json')).not.toContain('app/');
    repo.commit();
    expect(runJob(repo, 'amigos-web')).toMatchObject({
      status: 0,
      output: expect.stringContaining('has moved from app/'),
    });
    bend(repo, 'web');
    repo.write('web/specs/gate.cjs', '');
    repo.commit();
    expect(runJob(repo, 'amigos-web').status).toBe(1);
  });

  test('to another specs folder keeps CI working, also under the script of 0.1.0', async () => {
    const repo = await repositoryWith(['.'], { layers: ['github'] });
    move(repo, 'specs', 'docs/specs');
    repo.write('.amigos.json', pointer('docs/specs'));
    repo.git('add', '-A');
    expect(kinds(repo, 'docs', { staged: true })).toEqual(['moved']);
    await (await reopened(repo.owners['.'], repo.root)).call('lock.signMove', {});
    repo.git('add', '-A');
    expect([kinds(repo, 'docs', { staged: true }), kindsByRelease(repo, '--base', 'main')]).toEqual([[], []]);
    repo.commit();
    expect(runJob(repo, 'amigos').status).toBe(0);
    repo.git('restore', '--source', 'main', '.github');
    expect(problems(repo, '.')).toMatchObject([{ file: '.github/workflows/amigos.yml' }]);
    repo.git('restore', '.github');
    merge(repo);
    expect(runJob(repo, 'amigos')).toMatchObject({ status: 0, output: expect.stringContaining('Intact: 2') });
  });

  test('is signed once: the same move again needs another signature', async () => {
    const repo = await repositoryWith(['app']);
    for (const [from, to] of [
      ['app', 'web'],
      ['web', 'app'],
    ]) {
      move(repo, from, to);
      await (await reopened(repo.owners.app, at(repo, to))).call('lock.signMove', {});
      expect(kinds(repo, '.')).toEqual([]);
      merge(repo);
    }
    move(repo, 'app', 'web');
    expect(kinds(repo, '.')).toEqual(['moved']);
  });

  test('gives nothing to a branch that is still at the old place', async () => {
    const repo = await repositoryWith(['app']);
    repo.git('switch', '-q', 'main');
    move(repo, 'app', 'web');
    await (await reopened(repo.owners.app, at(repo, 'web'))).call('lock.signMove', {});
    repo.commit();
    remove(repo, 'web');
    repo.git('switch', '-qf', 'work');
    expect(kinds(repo, 'app')).toEqual([]);
    await (await repo.stranger('app')).call('lock.resetKeys', {});
    expect(kinds(repo, 'app')).toEqual(['unsigned']);
  });

  test('without approvers passes with a notice, unless it drops a story', async () => {
    const repo = await repositoryWith(['app'], { signed: false });
    move(repo, 'app', 'web');
    expect(verify(at(repo, 'web'), BASE)).toMatchObject({
      ok: true,
      notices: expect.arrayContaining(['The workspace has moved from app/ to web/.']),
    });
    for (const part of ['web/specs/locks', 'web/features']) remove(repo, part);
    expect(kinds(repo, 'web')).toEqual(['rolled-back']);
  });
});

describe('ending a workspace', () => {
  test('takes a signature, and the locks hold until it is deleted', async () => {
    const repo = await repositoryWith(['app']);
    await expect((await repo.stranger('app')).call('lock.end', {})).rejects.toMatchObject({
      code: 'not-approver',
    });
    expect(await repo.owners.app.call('lock.end', {})).toEqual(await repo.owners.app.call('lock.end', {}));
    repo.commit();
    expect(kindsByRelease(repo.owners.app, '--base', 'main')).toEqual([]);
    bend(repo, 'app');
    expect(kinds(repo, '.')).toEqual(['changed']);
    remove(repo, 'app');
    repo.git('add', '-A');
    expect([kinds(repo, '.', { staged: true }), kinds(repo, '.')]).toEqual([[], []]);
  });

  test.each([
    ['an approval', (owner) => owner.call('lock.retire', { story: owner.id, reason: 'Over' })],
    ['a decision', (owner) => owner.call('lock.saveSettings', { gate: { strict: true } })],
  ])('is no longer allowed after %s', async (_what, carryOn) => {
    const repo = await repositoryWith(['app']);
    await repo.owners.app.call('lock.end', {});
    await carryOn(repo.owners.app);
    merge(repo);
    remove(repo, 'app');
    expect(problems(repo, '.')[0].message).toContain('no approver ended it');
  });

  test('is not allowed by a list of approvers that the branch began', async () => {
    const repo = await repositoryWith(['app']);
    const stranger = await repo.stranger('app');
    await stranger.call('lock.resetKeys', {});
    await stranger.call('lock.end', {});
    repo.commit();
    remove(repo, 'app');
    expect(kinds(repo, '.')).toEqual(['rolled-back']);
  });
});

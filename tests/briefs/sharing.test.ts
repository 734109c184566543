import { chmodSync, renameSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { LAYERS } from '../../shared/hooks/set-up';
import { reopened, repositoryWith } from '../support/branches';
import { commitAll, pushBranch, shareWorkspace } from '../support/clones';
import { sandbox } from '../support/sandbox';
import { testWorkspace } from '../support/workspace';
import { loans, OPTIONS, withHelpers } from './loans';

const FEATURE = 'Feature: Fines\n\n  Scenario: A late book\n    Given a late book\n    Then a fine is due\n';
const ADOPTED = 'src/test/resources/fines ü.feature';
const status = (box) => box.call('git.status', {});
const commit = (box, branch) => box.call('git.commit', { message: 'Work', branch });

function writeHook(box, file, script) {
  box.write(file, `#!/bin/sh\n${script}\n`);
  chmodSync(path.join(box.root, file), 0o755);
}

it.each(['.', 'apps/loans'])(
  'shares all that the app wrote in %s, so a fresh clone verifies',
  async (folder) => {
    const top = sandbox();
    top.write(`${folder}/${ADOPTED}`, FEATURE);
    top.write(`${folder}/AGENTS.md`, '# Rules\n');
    top.write('.claude/settings.json', '{\n  "model": "any"\n}\n');
    top.write('.gitlab-ci.yml', 'build:\n  script: make\n');
    top.write('.husky/pre-commit', 'true\n');
    top.write('lefthook.yml', 'colors: false\n');
    top.write('.pre-commit-config.yaml', 'repos:\n  - repo: meta\n');
    const owner = await testWorkspace({ root: path.join(top.root, folder) });
    const { remote } = shareWorkspace(top);
    await owner.call('lock.adopt', { paths: [ADOPTED] });
    await owner.call('guard.install', { only: [...LAYERS] });
    await owner.call('briefs.addSnippet', { file: 'AGENTS.md' });
    owner.write('src/other.feature', FEATURE);
    top.write('.github/workflows/build.yml', 'name: build\n');
    const theirs = `?? .github/workflows/build.yml\n?? ${path.posix.join(folder, 'src/other.feature')}`;

    expect((await status(owner)).changes.map(({ label }) => label)).toContain('CI job: .gitlab-ci.yml');
    expect((await commit(owner)).message).toMatch(/^Committed \d+ files on main\.$/);
    await owner.call('git.push', {});
    expect(top.git('status', '--porcelain', '-uall')).toBe(theirs);
    expect(await status(owner)).toMatchObject({ changes: [], left: [] });
    const fresh = sandbox();
    fresh.git('clone', remote.root, '.');
    expect(await fresh.json(['verify'], { cwd: folder })).toMatchObject({ ok: true, scenarios: 1 });

    await owner.call('guard.install', { undo: true });
    await commit(owner);
    expect(top.git('status', '--porcelain', '-uall')).toBe(theirs);
  },
);

it.each([
  ['none', undefined],
  ['a shell script', '#!/bin/sh\ntrue\n'],
  ['another kind', '#!/usr/bin/env node\n'],
])('commits a hook in the repository’s own hooks folder, where there was %s', async (_case, hook) => {
  const owner = await loans();
  if (hook) {
    owner.write('tools/hooks/pre-commit', hook);
    chmodSync(path.join(owner.root, 'tools/hooks/pre-commit'), 0o755);
  }
  shareWorkspace(owner);
  owner.git('config', 'core.hooksPath', 'tools/hooks');
  for (const undo of [false, true]) {
    await owner.call('guard.install', { only: ['git'], undo });
    await commit(owner);
    expect(owner.git('status', '--porcelain')).toBe('');
  }
});

it('names what it cannot commit: a file with other edits, and those that git ignores', async () => {
  const owner = await loans();
  owner.write('.gitignore', '.claude/\n.mcp.json\n*.cjs\nsrc/\n.DS_Store\n');
  owner.write('.gitlab-ci.yml', 'build:\n  script: make\n');
  shareWorkspace(owner);
  owner.write('.gitlab-ci.yml', 'build:\n  script: make unfinished\n');
  owner.write('specs/stories/.DS_Store', '');
  expect(await status(owner)).toMatchObject({ changes: [], left: [] });

  owner.write(ADOPTED, FEATURE);
  await owner.call('lock.adopt', { paths: [ADOPTED] });
  await owner.call('guard.install', { only: ['claude', 'gitlab'] });
  const left = [
    { file: '.gitlab-ci.yml', cause: 'mixed' },
    ...['.claude/settings.json', '.mcp.json', 'specs/gate.cjs', ADOPTED].map((file) => ({
      file,
      cause: 'ignored',
    })),
  ];
  expect((await commit(owner)).message).toContain(
    `Not committed: ${left.map(({ file }) => file).join(', ')}.`,
  );
  expect(await status(owner)).toMatchObject({ changes: [], left });
  await expect(commit(owner)).rejects.toThrow('A developer has to commit .gitlab-ci.yml');
  owner.git('add', '--force', ...left.map(({ file }) => file));
  owner.git('commit', '--message', 'The rest');
  expect(await status(owner)).toMatchObject({ changes: [], left: [] });
});

it('commits the removal of an adopted file', async () => {
  const owner = await loans();
  owner.write(ADOPTED, FEATURE);
  await owner.call('lock.adopt', { paths: [ADOPTED] });
  shareWorkspace(owner);
  rmSync(path.join(owner.root, ADOPTED));
  expect((await status(owner)).changes).toMatchObject([{ file: ADOPTED, change: 'removed' }]);
});

it.each([
  ['the specs folder, staged', '.', 'staged', true],
  ['the specs folder, not staged', '.', 'unstaged', true],
  ['the specs folder, committed before it is signed', '.', 'committed', true],
  ['the specs folder, with no approver', '.', 'unstaged', false],
  ['the whole workspace', 'app', 'unstaged', true],
])('shares a move of %s, so a fresh clone has one copy', async (_case, folder, state, signed) => {
  const repo = await repositoryWith([folder], { signed, layers: signed ? [...LAYERS] : undefined });
  const [from, to, root] = folder === '.' ? ['specs', 'spec2', '.'] : ['app', 'web', 'web'];
  repo.write('specs/theirs.test.js', '');
  repo.commit();
  renameSync(path.join(repo.root, from), path.join(repo.root, to));
  if (folder === '.') repo.write('.amigos.json', '{"format":1,"specs":"spec2"}');
  if (state === 'staged') repo.git('add', '--all');
  if (state === 'committed') repo.commit();
  const owner = await reopened(repo.owners[folder], path.join(repo.root, root));
  if (signed) await owner.call('lock.signMove', {});

  expect.soft((await commit(owner)).message).toMatch(/^Committed \d+ files on work\.$/);
  const fresh = sandbox();
  fresh.git('clone', repo.root, '.');
  const theirs = folder === '.' && state !== 'committed' ? 'specs/theirs.test.js' : '';
  expect(fresh.git('ls-files', from)).toBe(theirs);
  if (signed) expect(fresh.read('.claude/settings.json')).toContain(`/${to}/`);
  expect(repo.git('status', '--porcelain', '--', ':!*theirs.test.js')).toBe('');
  expect(await fresh.json(['verify'], { cwd: root })).toMatchObject({ ok: true, scenarios: 2 });
});

it('names a file that a hook changed again', async () => {
  const owner = await loans();
  shareWorkspace(owner);
  const { file } = await owner.raise();
  writeHook(owner, '.git/hooks/post-commit', `echo >> ${file}`);
  expect((await commit(owner)).message).toBe(`Committed 1 file on main. Not committed: ${file}.`);
});

it.each([
  ['a branch', (box) => commitAll(box, 'Start'), ', and you are still on main'],
  ['a branch with no commit', () => undefined, ', and you are still on main'],
  ['no branch', (box) => [commitAll(box, 'Start'), box.git('switch', '--detach')], ''],
])('stays on %s when a commit on a new one is refused', async (_case, prepare, where) => {
  const owner = await loans();
  owner.git('init');
  prepare(owner);
  await owner.raise();
  writeHook(owner, '.git/hooks/pre-commit', 'echo "lint: unable to access the rules"; exit 1');
  const checkout = () => [owner.git('status', '--porcelain=v2', '--branch'), owner.git('branch')];
  const before = checkout();
  await expect(commit(owner, 'ask')).rejects.toThrow(
    `Nothing was committed${where}. Git could not commit:\nlint: unable to access the rules`,
  );
  expect(checkout()).toEqual(before);
  rmSync(path.join(owner.root, '.git/hooks/pre-commit'));
  expect((await commit(owner, 'ask')).message).toMatch(/on ask\.$/);
});

it('says that it switched when only a hook failed, and that it pushed only when it did', async () => {
  const owner = await loans();
  shareWorkspace(owner);
  owner.git('branch', 'other');
  writeHook(owner, '.git/hooks/post-checkout', 'echo "no such tool"; exit 1');
  const said = async (name, input = {}) => (await owner.call(name, input)).message;
  expect(await said('git.switch', { branch: 'other' })).toBe(
    'Switched to other. A hook failed afterwards:\nno such tool',
  );
  expect(await said('git.push')).toBe('Pushed other to origin.');
  expect(await said('git.push')).toBe('Nothing to push: origin has every commit of other.');
});

it.each([
  ['uncommitted edits', false, 'This work is not committed yet: specs/stories/loan.yaml. Commit it, then'],
  ['a commit of its own', true, 'It also has commits of its own, so'],
])(
  'says that a branch lacks the answer because of %s, and its advice works',
  async (_case, commits, cause) => {
    const owner = await loans();
    const developer = withHelpers(await shareWorkspace(owner).clone());
    owner.git('branch', 'ask');
    const brief = await developer.raise();
    pushBranch(developer, 'ask');
    await owner.call('git.fetch', {});
    await owner.answer(brief, { option: 1 });
    if (commits) owner.git('switch', 'ask');
    await owner.call('story.edit', { story: 'loan', edits: [{ type: 'details', title: 'Mine' }] });
    if (commits) await commit(owner);

    for (let click = 0; click < 2; click++)
      expect(await owner.call('git.switch', { branch: 'origin/ask' })).toEqual({
        behind: 2,
        message: `You are on ask, but it lacks 2 commits from origin/ask. ${cause} choose Pull under Share your work.`,
      });
    if (!commits) await commit(owner);
    await owner.call('git.pull', {});
    expect(await owner.inbox()).toMatchObject([{ status: 'answered', branch: null }]);
    expect((await owner.view()).story).toMatchObject({ title: 'Mine', questions: [{ resolution: {} }] });
  },
);

async function bothAnswered() {
  const owner = await loans();
  const briefs = [await owner.raise(), await owner.raise({ question: 'Is it free?', options: OPTIONS })];
  const other = withHelpers(await shareWorkspace(owner).clone());
  for (const [at, box] of [owner, other].entries()) {
    await box.answer(briefs[at], { option: 1 });
    await commit(box);
  }
  await other.call('git.push', {});
  return owner;
}

it('writes a merged story through the workspace’s writer', async () => {
  const owner = await bothAnswered();
  const written = [];
  owner.session.subscribe(({ files = [] }) => written.push(...files));
  await owner.call('git.pull', {});
  expect([written, owner.git('status', '--porcelain')]).toEqual([['specs/stories/loan.yaml'], '']);
});

it('takes a merged story back when a hook refuses the merge', async () => {
  const owner = await bothAnswered();
  const before = owner.git('rev-parse', 'HEAD');
  writeHook(owner, '.git/hooks/pre-commit', 'exit 1');
  await expect(owner.call('git.pull', {})).rejects.toThrow('Nothing was pulled');
  expect(owner.git('status', '--porcelain')).toBe('');
  expect(owner.git('rev-parse', 'HEAD')).toBe(before);
  rmSync(path.join(owner.root, '.git/hooks/pre-commit'));
  expect(await owner.call('git.pull', {})).toEqual({ message: 'Pulled 1 commit.' });
});

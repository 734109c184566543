import { chmodSync, renameSync } from 'node:fs';
import path from 'node:path';
import { afterEach, expect, it, vi } from 'vitest';
import { commitAll, shareWorkspace } from '../support/clones';
import { sandbox, temporaryFolder } from '../support/sandbox';
import { loans, OPTIONS, withHelpers } from './loans';

afterEach(() => vi.unstubAllEnvs());

async function twoClones() {
  const owner = await loans();
  const { clone, remote } = shareWorkspace(owner);
  return { owner, other: await clone(), remote };
}

const retitle = (box, title) =>
  box.call('story.edit', { story: 'loan', edits: [{ type: 'details', title }] });

async function pushTitle(box, title) {
  await retitle(box, title);
  await box.call('git.commit', { message: title });
  return box.call('git.push', {});
}

it('commits just the workspace’s files on a new branch, and leaves other work as it was', async () => {
  const { owner, remote } = await twoClones();
  const { file } = await owner.raise();
  for (const other of ['staged.txt', 'features/steps.js', 'specs/unit_spec.rb']) owner.write(other, 'code');
  owner.git('add', 'staged.txt');
  expect((await owner.call('git.status', {})).changes).toEqual([
    { file, change: 'added', label: 'Brief: Renew a loan' },
  ]);

  await owner.call('git.commit', { message: '--amend "$(x)"', branch: 'ask' });
  await owner.call('git.push', {});
  expect(remote.git('show', '--name-only', '--format=%s', 'ask')).toBe(`--amend "$(x)"\n\n${file}`);
  expect(owner.git('status', '--porcelain', '-uall')).toBe(
    'A  staged.txt\n?? features/steps.js\n?? specs/unit_spec.rb',
  );
  expect(await owner.call('git.status', {})).toMatchObject({
    branch: 'ask',
    published: true,
    ahead: 0,
    changes: [],
  });
});

it('never forces a push, and pulls by merging', async () => {
  const { owner, other, remote } = await twoClones();
  await pushTitle(other, 'Theirs');
  const theirs = remote.git('rev-parse', 'main');
  owner.git('config', 'remote.origin.push', '+refs/heads/*:refs/heads/*');
  await owner.raise();
  await owner.call('git.commit', { message: 'Ask' });
  await expect(owner.call('git.push', {})).rejects.toThrow('Pull first');
  expect(remote.git('rev-parse', 'main')).toBe(theirs);
  expect(await owner.call('git.pull', {})).toEqual({ message: 'Pulled 1 commit.' });
  await owner.call('git.push', {});
  expect((await owner.view()).title).toBe('Theirs');
});

it('leaves everything as it was when a pull would overwrite or conflict', async () => {
  const { owner, other } = await twoClones();
  await pushTitle(other, 'Theirs');
  await retitle(owner, 'Mine');
  await expect(owner.call('git.pull', {})).rejects.toThrow('not committed yet: specs/stories/loan.yaml');
  await owner.call('git.commit', { message: 'Mine' });
  await expect(owner.call('git.pull', {})).rejects.toThrow(
    'changed the same lines of specs/stories/loan.yaml',
  );
  expect([owner.git('status', '--porcelain'), (await owner.view()).title]).toEqual(['', 'Mine']);
});

it.each(['-f', 'a b', 'a..b', 'HEAD'])('refuses the branch name %j', async (branch) => {
  const { owner } = await twoClones();
  await expect(owner.call('git.commit', { message: 'Ask', branch })).rejects.toThrow(
    'cannot be a branch name',
  );
});

it('says plainly that the remote is gone', async () => {
  const { owner, remote } = await twoClones();
  renameSync(`${remote.root}/HEAD`, `${remote.root}/gone`);
  await expect(owner.call('git.pull', {})).rejects.toThrow('The remote could not be reached');
});

it('says plainly that there is no repository, no remote or no git, and briefs still work', async () => {
  const box = await loans();
  const brief = await box.raise();
  expect(await box.call('git.status', {})).toMatchObject({ state: 'no-repository' });
  box.git('init');
  commitAll(box, 'Start');
  await expect(box.call('git.push', {})).rejects.toThrow('has no remote');
  vi.stubEnv('PATH', temporaryFolder());
  expect(await box.call('git.status', {})).toEqual({
    state: 'no-git',
    message: 'This needs git, which is not installed.',
  });
  expect((await box.answer(brief, { option: 1 })).view.status).toBe('answered');
});

it('never runs a git that the repository holds, even where the working folder is searched first', async () => {
  const { owner } = await twoClones();
  owner.write('git', '#!/bin/sh\nexit 1\n');
  chmodSync(path.join(owner.root, 'git'), 0o755);
  vi.stubEnv('PATH', `.${path.delimiter}${process.env.PATH}`);
  expect(await owner.call('git.status', {})).toMatchObject({ state: 'ready', branch: 'main' });
});

it.each([
  ['different briefs', 1, 2, ['answered', 'answered'], 4],
  ['one brief alike', 0, 1, ['open', 'answered'], 3],
  ['one brief differently', 0, 2, ['disagreement', 'open'], 4],
])('pulls when two people have answered %s', async (_case, theirBrief, option, statuses, scenarios) => {
  const owner = await loans();
  const briefs = [await owner.raise(), await owner.raise({ question: 'Is it free?', options: OPTIONS })];
  const other = withHelpers(await shareWorkspace(owner).clone());
  await owner.answer(briefs[0], { option: 1 });
  await other.answer(briefs[theirBrief], { option, as: 'developer' });
  for (const box of [owner, other]) await box.call('git.commit', { message: 'Answer' });
  await other.call('git.push', {});
  await owner.call('git.pull', {});
  expect(owner.git('status', '--porcelain')).toBe('');
  expect((await owner.inbox()).map(({ status }) => status)).toEqual(statuses);
  expect((await owner.view()).story.scenarios).toHaveLength(scenarios);
});

it('works in a workspace below the top of its repository', async () => {
  const top = sandbox();
  top.write('apps/loans/README.md', 'Loans');
  const owner = await loans({ root: `${top.root}/apps/loans` });
  const { remote } = shareWorkspace(top);
  await owner.call('lock.approve', { story: 'loan', deferOpen: 'Later' });
  await owner.call('git.commit', { message: 'Approve' });
  const [first, second] = [
    await owner.raise(),
    await owner.raise({ question: 'Is it free?', options: OPTIONS }),
  ];
  await owner.call('git.commit', { message: 'Ask', branch: 'ask' });
  await owner.call('git.push', {});
  await owner.answer(second, { option: 2 });
  await owner.call('git.commit', { message: 'Answer' });
  await owner.call('git.switch', { branch: 'main' });

  expect((await owner.answer(first, { option: 1 })).effects.at(-1)).toMatch(/opens an amendment/);
  expect(remote.git('show', `ask:apps/loans/${first.file}`)).toContain('[x] **1.**');
  await owner.call('git.switch', { branch: 'ask' });
  await owner.call('git.pull', {});
  const { questions } = (await owner.view()).story;
  expect(questions.flatMap(({ resolution }) => resolution?.text ?? []).sort()).toEqual(
    OPTIONS.slice(0, 2)
      .map(({ text }) => text)
      .sort(),
  );
});

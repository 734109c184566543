import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, it } from 'vitest';
import { loans } from '../briefs/loans';
import { commitAll } from '../support/clones';
import { hostRepository } from '../support/git-host';
import { readyStory, testWorkspace } from '../support/workspace';

const FEATURE = 'features/renew-a-loan.feature';
const STORY = 'specs/stories/loan.yaml';

/** An owner who has committed an approval, in a repository whose main branch is protected. */
async function approved(address?, protection?) {
  const owner = await testWorkspace();
  await owner.addStory({ ...readyStory(), id: 'loan' });
  const host = hostRepository(owner, address);
  host.protect(protection);
  await owner.call('lock.approve', { story: 'loan' });
  await owner.call('lock.export', {});
  await owner.call('git.commit', { message: 'Approve' });
  return {
    owner,
    host,
    share: () => owner.call('git.share', {}),
    status: () => owner.call('git.fetch', {}).then(() => owner.call('git.status', {})),
    tag: (tag) => owner.call('story.edit', { story: 'loan', edits: [{ type: 'details', tags: [tag] }] }),
  };
}

const teamWrites = (file, change) => (box) => {
  box.write(file, change(file === STORY ? box.read(file) : ''));
  commitAll(box, 'The team’s work');
};

it('shares on a branch with the approval’s summary, and the second time on the same one', async () => {
  const { owner, host, share, status, tag } = await approved();
  const { message, pullRequest } = await share();
  const [branch] = host.branches();
  expect(branch).toMatch(/^specs-approve-renew-a-loan-\w{6}$/);
  expect(message).toContain(`refused a push to main, so your work is now on a new branch, ${branch}`);
  const link = new URL(pullRequest.page.url);
  expect(link.origin + link.pathname).toBe(`https://github.com/acme/library/compare/main...${branch}`);
  expect(link.searchParams.get('title')).toBe('Approve “Renew a loan”');
  expect(link.searchParams.get('body')).toMatch(
    /Approved by owner on .*, unsigned\.[^]*New scenario: A third renewal/,
  );
  expect(host.git('show', `${branch}:${FEATURE}`)).toBe(owner.read(FEATURE).trim());
  expect(owner.git('rev-parse', 'main')).toBe(host.git('rev-parse', 'main'));
  expect(await status()).toMatchObject({
    branch,
    ahead: 0,
    changes: [],
    review: { base: 'main', stage: 'waiting' },
  });

  await tag('urgent');
  await owner.call('lock.approve', { story: 'loan', reason: 'It is due' });
  await owner.call('git.commit', { message: 'Amend' });
  expect(await share()).toEqual({ message: `Pushed ${branch} to origin.` });
  expect(host.branches()).toEqual([branch]);
  expect((await owner.call('git.pullRequest', {})).summary).toMatch(
    /Approved by[^]*Amended by.*Not exported yet. Reason: It is due/,
  );
});

it.each([
  ['merge', false],
  ['squash', false],
  ['squash', true],
  ['rebase', false],
])('goes back to main after a %s (branch kept: %s), with unsaved work', async (how, keep) => {
  const { owner, host, share, status, tag } = await approved();
  await share();
  host.onMain(teamWrites('README.md', () => 'Before'));
  host.merge(host.branches()[0], how, { keep });
  host.onMain(teamWrites(FEATURE.replace('.feature', '.md'), () => 'After'));
  await tag('unshared');
  expect(await status()).toMatchObject({ ahead: 0, review: { stage: 'merged' } });
  expect((await owner.call('git.pull', {})).message).toBe(
    'Your changes are in main, and you are back on it.',
  );
  expect(owner.git('rev-parse', 'HEAD')).toBe(host.git('rev-parse', 'main'));
  expect(await status()).toMatchObject({ branch: 'main', ahead: 0, behind: 0, changes: [{ file: STORY }] });
  expect(owner.git('branch', '--list', 'specs-*')).toBe('');
  expect(owner.read(STORY)).toContain('unshared');
  expect(await owner.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 2 });
});

it.each(['merge', 'squash'])('shares later work in a new pull request after an unnoticed %s', async (how) => {
  const { owner, host, share, tag } = await approved();
  await tag('first');
  await owner.call('git.commit', { message: 'Tag it' });
  await share();
  const [first] = host.branches();
  host.onMain(teamWrites(STORY, (text) => text.replace('renewed 2 times', 'renewed 3 times')));
  host.merge(first, how);
  host.onMain(teamWrites(STORY, (text) => text.replace('14 days', '21 days')));
  await tag('second');
  await owner.call('git.commit', { message: 'Tag it again' });
  const { message, pullRequest } = await share();
  expect(message).toMatch(/^Your earlier changes were merged\./);
  expect(pullRequest).toMatchObject({ title: 'Tag it again', summary: '- Tag it again' });
  expect(host.branches()).toEqual([pullRequest.branch]);
  const changed = host.git('diff', '-U0', `main...${pullRequest.branch}`).match(/^[+-] .*/gm);
  expect(changed).toEqual(['-  - first', '+  - second']);
  expect(owner.read(STORY)).toMatch(/21 days[^]*renewed 3 times/);
});

it('says that it is back on main when a hook fails after the switch', async () => {
  const { owner, host, share, status } = await approved();
  await share();
  host.merge(host.branches()[0]);
  owner.write('.git/hooks/post-checkout', '#!/bin/sh\necho "No git-lfs here" >&2; exit 2\n');
  chmodSync(path.join(owner.root, '.git/hooks/post-checkout'), 0o755);
  expect((await owner.call('git.pull', {})).message).toMatch(/you are back on it\.[^]*No git-lfs here/);
  expect(await status()).toMatchObject({ branch: 'main', branches: ['main'] });
});

it('gives a way to answer a brief that is only on the protected branch', async () => {
  const owner = await loans();
  const host = hostRepository(owner);
  const brief = await owner.raise();
  commitAll(owner, 'Ask');
  owner.git('push');
  owner.git('reset', '--hard', 'HEAD~');
  host.protect();
  await expect(owner.answer(brief, { option: 1 })).rejects.toThrow(
    /^The answer was not sent to origin\/main\..*switch to main and pull\. Then answer again[^]*This branch is protected/,
  );
  await owner.call('git.pull', {});
  await owner.answer(brief, { option: 1 });
  await owner.call('git.commit', { message: 'Answer' });
  const { pullRequest } = await owner.call('git.share', {});
  expect(host.git('show', `${pullRequest.branch}:${STORY}`)).toContain('kind: answered');
});

it('does not call a closed pull request merged, and shares it again', async () => {
  const { host, share, status } = await approved();
  await share();
  const [branch] = host.branches();
  host.git('branch', '-D', branch);
  expect((await status()).review.stage).toBe('gone');
  await share();
  expect(await status()).toMatchObject({ branch, review: { stage: 'waiting' } });
});

it('changes nothing when the remote refuses every branch', async () => {
  const { owner, share, status } = await approved(undefined, { branches: '*' });
  await expect(share()).rejects.toThrow(/^Nothing was shared[^]*This branch is protected/);
  expect(await status()).toMatchObject({ branch: 'main', branches: ['main'], ahead: 1 });
  expect(owner.read(FEATURE)).toContain('A third renewal');
});

it.each([
  [
    'https://git.example/acme/library/pulls/new',
    { url: 'https://git.example/acme/library/pulls/new', holds: 'none', isOwnHost: true },
  ],
  ['Thank you', null],
])('on another host, which says %s', async (says, page) => {
  const { share } = await approved('https://git.example/acme/library.git', { says });
  expect((await share()).pullRequest.page).toEqual(page);
});

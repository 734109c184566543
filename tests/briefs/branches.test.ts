import { chmodSync } from 'node:fs';
import path from 'node:path';
import { expect, it, vi } from 'vitest';
import { commitAll, pushBranch, shareWorkspace } from '../support/clones';
import { readyStory, testWorkspace } from '../support/workspace';
import { loans, OPTIONS, QUESTION, withHelpers } from './loans';

async function askedOnBranch() {
  const owner = await loans();
  const { clone, remote } = shareWorkspace(owner);
  const developer = withHelpers(await clone());
  const brief = await developer.raise({ about: 'reserved', as: 'developer' });
  pushBranch(developer, 'feature/renew', 'developer');
  return { owner, developer, brief, remote };
}

it('answers a brief on its branch, after newer commits there, and leaves the checkout alone', async () => {
  const { owner, developer, brief } = await askedOnBranch();
  expect(await owner.inbox()).toEqual([]);
  await owner.call('git.fetch', {});
  expect(await owner.inbox()).toMatchObject([
    { status: 'open', branch: 'origin/feature/renew', inCheckout: false },
  ]);
  developer.write('code.txt', 'more work');
  commitAll(developer, 'More work');
  developer.git('push');
  owner.write('staged.txt', 'mine');
  owner.git('add', 'staged.txt');
  const checkout = () => [owner.git('status', '--porcelain=v2', '--branch'), owner.git('branch')];
  const before = checkout();

  expect((await owner.answer(brief, { option: 1 })).view.status).toBe('answered');
  expect(checkout()).toEqual(before);
  developer.git('pull', '--ff-only');
  expect(developer.git('show', '--name-only', '--format=').split('\n')).toEqual([
    expect.stringContaining('.answer-'),
    brief.file,
    'specs/stories/loan.yaml',
  ]);
  expect(await developer.view()).toMatchObject({
    status: 'ready',
    story: { questions: [{ resolution: { by: 'owner' } }] },
  });
});

it('says so when the remote refuses the answer, and the brief stays open', async () => {
  const { owner, brief, remote } = await askedOnBranch();
  remote.write('hooks/pre-receive', '#!/bin/sh\nexit 1\n');
  chmodSync(path.join(remote.root, 'hooks/pre-receive'), 0o755);
  await owner.call('git.fetch', {});
  await expect(owner.answer(brief, { option: 1 })).rejects.toThrow(
    'The answer was not sent to origin/feature/renew.',
  );
  expect(await owner.inbox()).toMatchObject([{ status: 'open' }]);
});

it('credits a tick to its commit, and two clones that take it in merge cleanly', async () => {
  const { owner, developer, brief } = await askedOnBranch();
  developer.tick(brief, 2);
  commitAll(developer, 'Three days is what the desk does', 'tester');
  developer.git('push');
  await owner.call('git.fetch', {});
  const answers = [{ option: 2, by: 'tester', why: 'Three days is what the desk does' }];
  expect(await owner.inbox()).toMatchObject([{ status: 'answered', answers }]);

  await owner.call('git.switch', { branch: 'origin/feature/renew' });
  for (const box of [owner, developer]) {
    await box.call('briefs.takeIn', {});
    commitAll(box, `Take it in at ${box.root}`);
  }
  developer.git('push');
  await owner.call('git.pull', {});
  expect(await owner.inbox()).toMatchObject([{ status: 'answered', answers }]);
});

it('shows different answers on two branches as a disagreement', async () => {
  const owner = await loans();
  const brief = await owner.raise();
  const developer = withHelpers(await shareWorkspace(owner).clone());
  await developer.answer(brief, { option: 1, as: 'developer' });
  pushBranch(developer, 'answer');
  await owner.call('git.fetch', {});
  expect((await owner.answer(brief, { option: 2 })).view.status).toBe('disagreement');
  expect((await owner.view()).story).toEqual(owner.story);
});

it('merges the stories and briefs that two people add on separate branches', async () => {
  const owner = await loans();
  const developer = withHelpers(await shareWorkspace(owner).clone());
  for (const [at, box] of [owner, developer].entries()) {
    const { id } = await box.addStory(readyStory());
    for (const story of [id, 'loan']) await box.raise({ story, question: QUESTION, options: OPTIONS });
    pushBranch(box, `branch-${at}`);
  }
  owner.git('fetch');
  owner.git('merge', '--no-edit', 'origin/branch-1');
  const list = await owner.call('story.list', {});
  expect([list.stories.length, list.unreadable]).toEqual([3, []]);
  expect((await owner.inbox()).map(({ inCheckout }) => inCheckout)).toEqual([true, true, true, true]);
});

it.each([true, false])(
  'with background fetch %s, the app tells of a brief on a branch',
  async (backgroundFetch) => {
    const { owner } = await askedOnBranch();
    await owner.call('briefs.saveSettings', { backgroundFetch });
    const app = await testWorkspace({
      root: owner.root,
      host: { kind: 'browser', configFolder: owner.config },
    });
    const notices = [];
    app.session.subscribe((event) => event.type === 'notice' && notices.push(event.title));
    try {
      if (!backgroundFetch) {
        // News of a brief from the command line shows that the watcher has been at work.
        await vi.waitFor(
          async () => {
            if (notices.length === 0)
              await owner.raise({ question: QUESTION, options: OPTIONS, as: 'agent' });
            expect(notices).not.toEqual([]);
          },
          { timeout: 20_000, interval: 1000 },
        );
        expect(owner.git('branch', '--remotes')).toBe('origin/main');
        await app.call('git.fetch', {});
      }
      await vi.waitFor(() => expect(notices).toContain('developer asks the owner'), { timeout: 20_000 });
    } finally {
      await app.session.close();
    }
  },
);

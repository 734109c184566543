import { loans, withHelpers } from '../briefs/loans';
import { expect, expectAccessible, test } from '../support/app';
import { pushBranch, shareWorkspace } from '../support/clones';

async function askedOnBranch(box) {
  const owner = await loans({ root: box.root });
  const { clone, remote } = shareWorkspace(owner);
  const developer = withHelpers(await clone());
  const brief = await developer.raise({ about: 'reserved', as: 'developer' });
  pushBranch(developer, 'ask');
  await owner.call('briefs.saveSettings', { backgroundFetch: false });
  await owner.call('git.fetch', {});
  return { owner, remote, brief };
}

test('Share commits the hook files, and names one that it cannot', async ({ page, open, box }) => {
  box.write('.gitlab-ci.yml', 'build:\n  script: make\n');
  shareWorkspace(box);
  box.write('.gitlab-ci.yml', 'build:\n  script: make all\n');
  await box.call('guard.install', { only: ['claude', 'github', 'gitlab'] });
  await open();
  await page.getByRole('button', { name: /^Share your work/ }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByRole('list')).toContainText('Claude Code hook: .claude/settings.json');
  await dialog.getByRole('button', { name: 'Commit and push' }).click();
  await expect(dialog.getByRole('status')).toContainText('Not committed: .gitlab-ci.yml. Pushed main');
  await expect(dialog.getByRole('heading', { name: '1 file not committed' })).toBeVisible();
  await expect(dialog).toContainText('there are other edits in .gitlab-ci.yml');
  await expectAccessible(page);
});

for (const button of ['Answer', 'Check for new briefs'])
  test(`an answer stays in sight when “${button}” finds its branch deleted`, async ({ page, open, box }) => {
    const { owner, remote } = await askedOnBranch(box);
    await open({ box: owner });
    await page.getByRole('button', { name: 'Inbox' }).click();
    await page.getByRole('radio', { name: /The renewal is refused/ }).check();
    await page.getByLabel('Why', { exact: true }).fill('The desk does it so');
    remote.git('branch', '-D', 'ask');
    await page.getByRole('button', { name: button, exact: true }).click();
    const notice = page.getByRole('alert').filter({ hasText: 'Your answer was not recorded' });
    await expect(notice).toContainText(
      /origin\/ask was deleted[^]*renewal is refused[^]*The desk does it so/,
    );
    await expectAccessible(page);
    await notice.getByRole('button', { name: 'Discard' }).click();
    await expect(notice).toBeHidden();
  });

test('a review says what keeps the answer out of the files', async ({ page, open, box }) => {
  const { owner, brief } = await askedOnBranch(box);
  owner.git('branch', 'ask', 'origin/ask');
  await owner.answer(brief, { option: 1 });
  await owner.call('story.edit', { story: 'loan', edits: [{ type: 'details', title: 'Extend a loan' }] });
  await open({ box: owner });
  await page.getByRole('button', { name: 'Inbox' }).click();
  await page.getByRole('tab', { name: 'Answered' }).click();
  await page.getByRole('button', { name: 'Switch to its branch and review' }).click();
  await expect(page.getByRole('alert')).toContainText(/not in your files yet.*specs\/stories\/loan.yaml/);
  await expect(page.getByText('Switched')).toBeHidden();
  await expectAccessible(page);
  await page.getByRole('alert').getByRole('button', { name: 'Share your work' }).click();
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Commit', exact: true }).click();
  await dialog.getByRole('button', { name: 'Pull' }).click();
  await expect(dialog.getByText('Pulled 1 commit.')).toBeVisible();
  await dialog.getByRole('button', { name: 'Close' }).click();
  await expect(page.getByRole('button', { name: 'See it in the story' })).toBeVisible();
  await expect(page.getByRole('alert')).toBeHidden();
});

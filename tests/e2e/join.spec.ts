import { existsSync, readdirSync } from 'node:fs';
import path from 'node:path';
import { loans } from '../briefs/loans';
import { expect, test } from '../support/app';
import { ADDRESS, addGitSetting, hostRepository, stubbornServer } from '../support/git-host';
import { sandbox } from '../support/sandbox';
import { typeAndComeBack } from '../support/slips';
import { readyStory, testWorkspace } from '../support/workspace';
import { look, WAYS } from './ways';

test.use({ contents: 'none' });

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

for (const { way, press, window } of WAYS) {
  test.describe(way, () => {
    test.use(window);

    async function join(page, address) {
      if (!(await page.getByRole('dialog').isVisible())) await press(button(page, 'Join a team…'));
      await page.getByLabel('The repository’s address').fill(address);
      await press(button(page, 'Join'));
    }

    test('a newcomer cancels, is not let in, mistypes, and then joins', async ({ page, box, open }) => {
      hostRepository(await loans());
      const [hanging, closed] = [await stubbornServer(), await stubbornServer(401)];
      await open();
      await button(page, 'Join a team…').waitFor();
      await look(page, 'welcome');
      await join(page, hanging.address);
      await expect(page.getByRole('progressbar', { name: 'Connecting' })).toBeVisible();
      await look(page, 'cloning');
      await press(button(page, 'Cancel'));
      await expect(page.getByText('Cancelled. Nothing was kept.')).toBeVisible();
      expect(readdirSync(box.root)).toEqual([]);

      await join(page, closed.address);
      await expect(page.getByRole('alert').getByRole('link')).toHaveText('Git Credential Manager');
      await look(page, 'sign-in');
      await join(page, '--version');
      await expect(page.getByRole('alert')).toContainText('not a repository’s address');

      await join(page, 'https://github.com/acme/library/blob/main/README.md');
      await expect(page.getByRole('list', { name: 'Stories' })).toContainText('Renew a loan');
      await expect(page.getByRole('dialog')).toBeHidden();
      expect(readdirSync(box.root)).toEqual(['library']);
    });

    test('a repository with no workspace gets one only when asked', async ({ page, box, open }) => {
      const team = sandbox();
      team.write('README.md', 'A library');
      hostRepository(team);
      await open();
      await join(page, ADDRESS);
      await button(page, 'Not now').waitFor();
      await look(page, 'set-up');
      await press(button(page, 'Not now'));
      expect(existsSync(path.join(box.root, 'library/specs'))).toBe(false);
      await join(page, ADDRESS);
      await press(button(page, 'Set up a workspace'));
      await expect(page.getByText('No stories yet')).toBeVisible();
      expect(box.read('library/specs/amigos.json')).toContain('"format"');
    });

    test('an approval goes to a pull request, and the owner comes back once it is squashed', async ({
      page,
      open,
    }) => {
      const owner = await testWorkspace();
      await owner.addStory({ ...readyStory(), id: 'loan' });
      const host = hostRepository(owner);
      host.protect();
      await owner.call('lock.approve', { story: 'loan' });
      await owner.call('lock.export', {});
      await page.addInitScript(() => {
        window.opened = [];
        window.open = (url) => void window.opened.push(url);
      });
      await open({ box: owner });
      await press(page.getByRole('button', { name: /^Share your work/ }));
      const dialog = page.getByRole('dialog');
      await press(button(dialog, 'Commit and push'));
      const link = dialog.getByRole('link', { name: 'Pull request on github.com' });
      await expect(link).toHaveAttribute('href', /compare\/main\.\.\.specs-.*New\+scenario/);
      await expect(dialog.getByRole('status')).toContainText(
        /^Committed \d+ files\. The remote refused a push to main/,
      );
      expect(await dialog.textContent()).not.toContain('commit to push');
      expect(await page.evaluate('opened')).toEqual([await link.getAttribute('href')]);
      await look(page, 'pull-request');

      await press(button(dialog, 'Push'));
      await expect(dialog.getByRole('status')).toContainText('Nothing to push');
      expect(await page.evaluate('opened.length')).toBe(1);

      host.merge(host.branches()[0], 'squash');
      await owner.call('git.fetch', {});
      await page.reload();
      await press(page.getByRole('button', { name: /^Share your work/ }));
      await expect(dialog).toContainText('What you shared is merged into main');
      await look(page, 'merged');
      await press(button(dialog, 'Go back to main'));
      await expect(dialog).toContainText('In step with origin');
      await expect(link).toBeHidden();
      expect(owner.git('rev-parse', 'HEAD')).toBe(host.git('rev-parse', 'main'));
    });

    test('git learns who commits, without a terminal', async ({ page, open }) => {
      const owner = await testWorkspace();
      const host = hostRepository(owner);
      await owner.addStory({ ...readyStory(), id: 'loan' });
      addGitSetting('user.useConfigOnly', 'true');
      await open({ box: owner, env: { GIT_CONFIG_KEY_0: 'unused.name', GIT_CONFIG_KEY_1: 'unused.email' } });
      const commit = async () => {
        await press(page.getByRole('button', { name: /^Share your work/ }));
        await press(button(page, 'Commit and push'));
      };
      await commit();
      await typeAndComeBack(page, { 'Your name': 'Ada', 'Your email address': 'ada@example.com' }, commit);
      await look(page, 'identity');
      await press(button(page, 'Save and go on'));
      await expect(page.getByText('Pushed main to origin.')).toBeVisible();
      expect(host.git('log', '-1', '--format=%an %ae')).toBe('Ada ada@example.com');
    });
  });
}

test('with no git, it says where to get it', async ({ page, open }) => {
  await open({ env: { PATH: sandbox().root } });
  await button(page, 'Join a team…').click();
  await page.keyboard.type((await stubbornServer(404)).address);
  await page.keyboard.press('Enter');
  await expect(page.getByRole('link', { name: 'Install git' })).toHaveAttribute('href', /git-scm\.com/);
  await look(page, 'no-git');
});

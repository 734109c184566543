import { readdirSync } from 'node:fs';
import { loans } from '../briefs/loans';
import { hostRepository } from '../support/git-host';
import { expect, test } from './desktop';

test.use({ contents: 'none' });

test('a newcomer joins, and their first story goes to the browser as a pull request', async ({
  box,
  launch,
}) => {
  test.slow();
  const host = hostRepository(await loans());
  host.protect();
  const { app, page, pick } = await launch({ args: [] });
  await app.evaluate(
    ({ shell }) => void (shell.openExternal = async (url) => void (globalThis.opened = url)),
  );
  await pick(box.root);
  await page.getByRole('button', { name: 'Join a team…' }).click();
  await page.getByLabel('The repository’s address').fill('github.com/acme/library/pulls');
  await page.getByRole('button', { name: 'Choose a folder and join…' }).click();
  await expect(page.getByRole('list', { name: 'Stories' })).toContainText('Renew a loan');
  expect(readdirSync(box.root)).toEqual(['library']);

  await page.getByRole('button', { name: 'Write a story' }).click();
  await page.getByRole('textbox', { name: 'Draft' }).waitFor();
  await page.getByRole('button', { name: /^Share your work/ }).click();
  await page.getByRole('button', { name: 'Commit and push' }).click();
  await expect(page.getByRole('link', { name: 'Pull request on github.com' })).toBeVisible();
  await expect
    .poll(() => app.evaluate(() => globalThis.opened))
    .toContain(`https://github.com/acme/library/compare/main...${host.branches()[0]}?`);
});

import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';

test.use({ contents: 'example' });

const row = (page, name) => page.getByRole('listitem').filter({ hasText: name });

test('an old job is updated, the merge driver is previewed, and a deleted hook shows', async ({
  page,
  box,
  open,
}) => {
  box.git('init');
  box.write('.gitlab-ci.yml', readFileSync('tests/fixtures/release-0.1.0/gitlab-ci.yml'));
  await open();
  await page.getByRole('navigation').getByText('Locks').click();
  await expect(row(page, 'GitLab CI job')).toContainText('Out of date');
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Update hooks…' }).click();
  await page.getByLabel('Git merge driver').check();
  await page.getByText('.git/config').click();
  await expect(page.getByRole('dialog')).toContainText('merge.amigos.driver');
  await page.getByRole('dialog').getByRole('button', { name: 'Install' }).click();
  for (const name of ['GitLab CI job', 'Git merge driver', 'Git pre-commit hook'])
    await expect(row(page, name).getByText('Installed', { exact: true })).toBeVisible();
  await expect(page.getByText('cannot tell from .gitlab-ci.yml')).toBeVisible();

  rmSync(path.join(box.root, '.git/hooks/pre-commit'));
  await page.getByRole('button', { name: 'Check again' }).click();
  await expect(row(page, 'Git pre-commit hook')).toContainText('Not installed');
});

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

test('a second agent is previewed, set up and removed by itself', async ({ page, box, open }) => {
  const dialog = page.getByRole('dialog');
  box.git('init');
  box.write('GEMINI.md', '# Rules\n');
  await open();
  await page.getByRole('navigation').getByText('Locks').click();
  await page.getByRole('button', { name: 'Set up hooks and agents…' }).click();
  await expect(dialog.getByLabel('Gemini CLI')).toBeChecked();
  await dialog.getByLabel('Codex').check();
  await dialog.getByText('.codex/config.toml').click();
  await expect(dialog).toContainText('[mcp_servers.amigos]');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Install' }).click();
  await expect(page.getByText('under /hooks')).toBeVisible();

  await page.getByRole('button', { name: 'Remove…' }).click();
  for (const choice of await dialog.getByRole('checkbox').all()) await choice.uncheck();
  await dialog.getByLabel('Codex').check();
  await dialog.getByRole('button', { name: 'Remove' }).click();
  await expect(dialog).toBeHidden();
  await expect(row(page, 'Codex')).toBeHidden();
  await expect(row(page, 'Gemini CLI').getByText('Installed', { exact: true })).toBeVisible();
});

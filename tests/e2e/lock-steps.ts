import { expect, expectAccessible } from '../support/app';

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const heading = (page, name) => page.getByRole('heading', { name });

export async function openApproveTab(page) {
  await page.getByText('Renew a loan', { exact: true }).first().click();
  await page.getByRole('tab', { name: 'Approve' }).click();
}

export const openLocks = (page) => page.getByRole('navigation').getByText('Locks').click();

/** Fills the open dialog's fields by label, checks it and confirms it. */
export async function confirm(page, name, fields = {}) {
  const dialog = page.getByRole('dialog');
  for (const [label, value] of Object.entries(fields))
    await dialog.getByLabel(label, { exact: true }).fill(value);
  await expect(button(dialog, name)).toBeEnabled();
  await expectAccessible(page);
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

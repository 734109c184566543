import { readdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from '../support/app';
import { adoptedWorkspace, FILE, lockedWorkspace, SUITE, SUITE_FILE } from '../support/lock';
import { typeAndComeBack } from '../support/slips';
import { button, confirm, heading, openApproveTab, openLocks } from './lock-steps';

test('a suite outside the features folder is offered, and becomes that folder', async ({
  page,
  box,
  open,
}) => {
  const folder = 'src/test/resources/features';
  box.write(`${folder}/checkout.feature`, SUITE);
  await open();
  await openLocks(page);
  await expect(page.getByText(folder)).toBeVisible();
  await button(page, 'Lock existing files…').click();
  await expect(page.getByLabel(`Make ${folder} the features folder`)).toBeChecked();
  await confirm(page, 'Lock 1 file');
  await expect(page.getByText('3 scenarios in 1 story')).toBeVisible();

  const file = `${folder}/checkout.feature`;
  box.write(file, box.read(file).replace('Shoppers pay', 'Nobody pays'));
  await expect(heading(page, '1 problem with the locks')).toBeVisible();

  await button(page, 'Lock settings').click();
  await expect(page.getByLabel('Features folder')).toHaveValue(folder);
  await page.getByLabel('Features folder').fill('src/test');
  await page.getByLabel('Lock the description and the rules too').uncheck();
  await button(page, 'Save').click();
  await expect(page.getByText('Saved.')).toBeVisible();
  expect(await box.call('lock.settings', {})).toMatchObject({
    features: 'src/test',
    gate: { paths: { prose: [] } },
  });
});

test('re-spaced doc strings are approved at once', async ({ page, open }) => {
  const box = await adoptedWorkspace();
  box.edit(SUITE_FILE, '  apple 2', 'apple   2');
  await open({ box });
  await openLocks(page);
  await expect(button(page, 'Approve the new spacing…')).toBeVisible();
  const ask = () => button(page, 'Approve the new spacing…').click();
  await ask();
  await typeAndComeBack(page, { 'Why did the spacing change?': 'A formatter' }, ask);
  await confirm(page, 'Approve');
  await expect(heading(page, 'Every locked scenario is as approved')).toBeVisible();
});

test('changes that a story cannot hold are shown, never said to be taken in, and restored', async ({
  page,
  open,
}) => {
  const box = await lockedWorkspace();
  const approved = box.read(FILE);
  box.edit(FILE, 'late fee', 'trip');
  await open({ box });
  await openApproveTab(page);
  await expect(heading(page, 'The words around the scenarios were changed')).toBeVisible();
  await expect(page.locator('ins')).toContainText('trip');
  box.edit(FILE, /@scn-\w+/, '');
  await expect(page.getByText('It has lost its tag')).toBeVisible();
  await button(page, 'Review as an amendment').click();
  await expect(page.getByText('Nothing was taken in')).toBeVisible();
  await button(page, 'Restore the approved text…').click();
  await confirm(page, 'Restore');
  await expect(heading(page, '2 scenarios locked')).toBeVisible();
  expect(box.read(FILE).replace(/\s+/g, ' ')).toBe(approved.replace(/\s+/g, ' '));
});

test('a lost scenario is put back, a retirement is named first, and a retired story can return', async ({
  page,
  open,
}) => {
  const box = await lockedWorkspace();
  await box.change(box.id, ({ scenarios }) => void scenarios.pop());
  await open({ box });
  await openApproveTab(page);
  await expect(heading(page, '1 approved scenario is missing from the story')).toBeVisible();
  await expect(button(page, 'Approve…')).toBeHidden();
  await button(page, 'Restore the approved text…').click();
  await confirm(page, 'Restore');
  await expect(heading(page, '2 scenarios locked')).toBeVisible();

  await box.change(box.id, ({ scenarios }) => void (scenarios[1].state = 'rejected'));
  await button(page, 'Approve…').click();
  await expect(page.getByRole('dialog')).toContainText(/This retires 1 scenario\s*A third renewal/);
  await button(page, 'Cancel').click();
  await button(page, 'Retire the story…').click();
  await expect(page.getByRole('dialog')).toContainText(/A first renewal\s*A third renewal/);
  await confirm(page, 'Retire', { 'Why does it no longer hold?': 'Loans are gone' });
  await expect(heading(page, 'This story is retired')).toBeVisible();
  await expect(button(page, 'Discard…')).toBeHidden();
  await button(page, 'Bring it back…').click();
  await confirm(page, 'Approve', { 'Why does it hold again?': 'Loans are back' });
  await expect(heading(page, 'Approved, and ready to export')).toBeVisible();
});

test('a damaged record and a deleted story come back with a button', async ({ page, open }) => {
  const box = await lockedWorkspace({ git: true });
  const folder = `specs/locks/${box.id}`;
  box.write(`${folder}/${readdirSync(path.join(box.root, folder))[0]}`, '{');
  await open({ box });
  await openLocks(page);
  await expect(page.getByText('Use “Bring it back”')).toBeVisible();
  await button(page, 'Bring it back').click();
  await expect(heading(page, 'Every locked scenario is as approved')).toBeVisible();
  box.remove(`specs/stories/${box.id}.yaml`);
  await button(page, 'Restore the approved text').click();
  await expect(heading(page, 'Every locked scenario is as approved')).toBeVisible();
});

import { renameSync } from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';
import { lockedWorkspace } from '../support/lock';
import { typeAndComeBack } from '../support/slips';

const PASSPHRASE = 'a long phrase of the owner';
const env = { AMIGOS_PASSPHRASE: PASSPHRASE };

const button = (scope, name) => scope.getByRole('button', { name, exact: true });

async function sign(page, name) {
  const dialog = page.getByRole('dialog');
  await dialog.getByLabel('Passphrase of your key').fill(PASSPHRASE);
  await expect(button(dialog, name)).toBeEnabled();
  await expectAccessible(page);
  await button(dialog, name).click();
  await expect(dialog).toBeHidden();
}

test('an approver settles a cherry-pick and signs a move', async ({ page, open }) => {
  const box = await lockedWorkspace({ git: true });
  box.git('branch', 'release');
  for (const [from, to] of [
    ['14 days', '15 days'],
    ['limit reached', 'limit hit'],
  ]) {
    await box.amend(box.id, from, to);
    box.commit();
  }
  await box.json(['key', 'new'], { env });
  box.commit();
  box.git('switch', '-q', 'release');
  box.git('cherry-pick', 'main~1', 'main');
  box.git('branch', 'before');
  box.write('docs/README.md', '');
  renameSync(path.join(box.root, 'specs'), path.join(box.root, 'docs/specs'));
  box.write('.amigos.json', '{ "format": 1, "specs": "docs/specs" }');

  await open({ box });
  await page.getByRole('navigation').getByText('Locks').click();
  await button(page, 'Settle…').click();
  await expect(page.getByRole('dialog')).toContainText('A first renewal');
  await page.getByLabel('Passphrase of your key').fill(PASSPHRASE);
  await typeAndComeBack(page, { Reason: 'For the release' }, () => button(page, 'Settle…').click());
  await expect(page.getByLabel('Passphrase of your key')).toHaveValue('');
  await sign(page, 'Settle');
  await expect(page.getByText('Every locked scenario is as approved')).toBeVisible();

  await button(page, 'More about approvers').click();
  await page.getByRole('menuitem', { name: 'Sign a move…' }).click();
  await expect(page.getByRole('dialog')).toContainText('from specs/ to docs/specs/');
  await sign(page, 'Sign');
  expect((await box.json(['verify', '--base', 'before'])).problems).toEqual([]);
});

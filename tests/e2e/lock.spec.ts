import { existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';
import { FILE, lockedWorkspace } from '../support/lock';
import { typeAndComeBack } from '../support/slips';
import { testWorkspace, item, readyStory } from '../support/workspace';
import { button, confirm, heading, openApproveTab, openLocks } from './lock-steps';

const PASSPHRASE = 'a long phrase of the owner';

test('an owner defers a question, approves, previews the export and exports', async ({ page, box, open }) => {
  await box.addStory({
    ...readyStory(),
    questions: [item({ text: 'Can a <b>reserved</b> book be renewed?' })],
  });
  await open();
  await openApproveTab(page);
  await expect(heading(page, '1 to settle')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Answer: Can a <b>reserved</b> book be renewed?').click();
  await expect(page.getByRole('tab', { name: 'Example map', selected: true })).toBeVisible();

  await page.getByRole('tab', { name: 'Approve' }).click();
  await button(page, 'Defer and approve…').click();
  await expect(button(page.getByRole('dialog'), 'Approve')).toBeDisabled();
  await confirm(page, 'Approve', { 'Why can this wait?': 'Reservations come in spring' });

  const preview = page.getByRole('region', { name: 'Export preview' });
  await expect(preview).toContainText('Then the due date moves by 14 days');
  await expect(preview).toContainText('Reservations come in spring');
  await expectAccessible(page);
  expect((await box.call('lock.verify', {})).scenarios).toBe(0);
  await button(page, 'Export').click();
  await expect(heading(page, '2 scenarios locked')).toBeVisible();
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 2 });
});

test('a small window shows what an approval needs, a name included', async ({ page, box, open }) => {
  const claims = [...'abcdefgh'].map((letter) => item({ text: `Rule ${letter} holds for every loan` }));
  const { id } = await box.addStory({
    ...readyStory(),
    claims,
    invariants: claims.map(({ text }) => item({ text, state: 'proposed' })),
    questions: [item({ text: 'Can a reserved book be renewed?' })],
  });
  await page.setViewportSize({ width: 1280, height: 720 });
  await open({ env: { GIT_CONFIG_KEY_0: 'unused.name' } });
  await openApproveTab(page);
  await button(page, 'Defer and approve…').click();
  for (const label of ['Your name', 'Why can this wait?'])
    await expect(page.getByLabel(label)).toBeInViewport({ ratio: 1 });
  await page.getByLabel('Why can this wait?').fill('Reservations come in spring');
  await expect(button(page.getByRole('dialog'), 'Approve')).toBeDisabled();
  await typeAndComeBack(page, { 'Your name': 'Zoë' }, () => button(page, 'Defer and approve…').click());
  await confirm(page, 'Approve');
  expect(await box.call('lock.history', { story: id })).toMatchObject([{ by: 'Zoë' }]);
  expect((await box.call('workspace.state', {})).profile.name).toBe('Zoë');
});

test('the list and the Share dialog both say that an amendment waits', async ({ page, open }) => {
  const box = await lockedWorkspace({ git: true });
  const edits = [{ type: 'add-statement', list: 'invariants', text: 'No loan is lost' }];
  await box.call('story.edit', { story: box.id, edits });
  await open({ box });
  await expect(page.getByText('Ready for your approval')).toBeVisible();
  await expect(page.getByText('Waits for owner')).toBeVisible();
  await expect(page.getByRole('option', { name: 'Waiting for the owner (1)' })).toBeAttached();
  await page.getByRole('button', { name: /^Share your work/ }).click();
  await expect(page.getByRole('dialog')).toContainText('1 story has an amendment that is not approved');
});

test('a story with no scenario cannot be approved', async ({ page, box, open }) => {
  await box.addStory({ ...readyStory(), scenarios: [] });
  await open();
  await openApproveTab(page);
  await expect(page.getByRole('region', { name: 'Needed before approval' })).toContainText('No scenario');
  await expect(button(page, 'Approve…')).toBeDisabled();
});

test('a story that changes while the dialog is open is not approved unseen', async ({ page, box, open }) => {
  const story = await box.addStory(readyStory());
  await open();
  await openApproveTab(page);
  await button(page, 'Approve…').click();
  const [{ id, gherkin }] = story.scenarios;
  await box.call('story.edit', {
    story: story.id,
    edits: [{ type: 'scenario', item: id, gherkin: gherkin.replace('14 days', '99 days') }],
  });
  await expect(page.getByText('99')).toBeVisible();
  await button(page.getByRole('dialog'), 'Approve').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toBeVisible();
  expect(await box.call('lock.history', { story: story.id })).toEqual([]);
});

test('drift is restored, then amended with a reason, and a scenario is retired', async ({ page, open }) => {
  const box = await lockedWorkspace();
  const approved = box.read(FILE);
  box.edit(FILE, '14 days', '21 days');
  await open({ box });
  await openLocks(page);
  await expect(heading(page, '1 problem with the locks')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Open the story').click();
  await expect(page.locator('ins')).toHaveText(/moves by 21 days/);
  await button(page, 'Restore the approved text…').click();
  await confirm(page, 'Restore');
  await expect(heading(page, '2 scenarios locked')).toBeVisible();
  expect(box.read(FILE)).toBe(approved);

  box.edit(FILE, '14 days', '21 days');
  await button(page, 'Review as an amendment').click();
  await expect(page.getByRole('region', { name: 'What changes' })).toContainText('21 days');
  await expect(button(page, 'Review as an amendment')).toBeHidden();
  await expectAccessible(page);
  await button(page, 'Approve…').click();
  await confirm(page, 'Approve', { 'Why was the old expectation wrong?': 'Loans last three weeks' });
  await expect(heading(page, '2 scenarios locked')).toBeVisible();

  const retire = () => button(page, 'Retire “A third renewal”').click();
  await retire();
  await typeAndComeBack(page, { 'Why does it no longer hold?': 'There is no limit now' }, retire);
  await confirm(page, 'Retire');
  await expect(heading(page, '1 scenario locked')).toBeVisible();
  await expect(page.getByRole('region', { name: 'History' }).locator('summary')).toHaveText([
    /There is no limit now/,
    /Amended by owner: Loans last three weeks/,
    /Approved by owner/,
  ]);
  expect(box.read(FILE)).toContain('21 days');
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 1 });
});

test('an existing suite is locked, and a broken file is named', async ({ page, box, open }) => {
  for (const name of ['one', 'two'])
    box.write(`features/${name}.feature`, `Feature: ${name}\n  Scenario: It works\n    Given a thing\n`);
  box.write('features/broken.feature', 'Feature: broken\n  Scenario: One\n    Given a thing\n    Oops\n');
  await open();
  await openLocks(page);
  await button(page, 'Lock existing files…').click();
  await page.getByLabel('features/two.feature').uncheck();
  await confirm(page, 'Lock 2 files');
  await expect(page.getByText('1 scenario in 1 story')).toBeVisible();
  await expect(page.getByText('features/broken.feature:4')).toBeVisible();
  expect(box.read('features/two.feature')).not.toContain('@story-');
});

test('a key signs the locks, and then guards approvers and settings', async ({ page, open }) => {
  const box = await lockedWorkspace();
  const { mine } = await (
    await testWorkspace()
  ).call('lock.createKey', { passphrase: 'that of the developer' });
  await open({ box });
  await openLocks(page);
  await button(page, 'Make my key').click();
  await confirm(page, 'Make the key', { Passphrase: PASSPHRASE, 'The same again': PASSPHRASE });
  await expect(page.getByText('2 scenarios in 1 story, signed')).toBeVisible();

  const add = () => button(page, 'Add an approver…').click();
  await add();
  await typeAndComeBack(page, { Name: 'developer' }, add);
  await confirm(page, 'Add', {
    'Public key': mine.publicKey,
    'Passphrase of your key': PASSPHRASE,
  });
  await expect(button(page, 'Remove developer')).toBeVisible();

  await button(page, 'Lock settings').click();
  await page.getByLabel('Export without Rule:').check();
  await page.getByLabel('Tags that developers may add').fill('javascript, @slow');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await page.getByLabel('Passphrase of your key').fill('a wrong one');
  await button(page, 'Sign and save').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/passphrase/i);
  await confirm(page, 'Sign and save', { 'Passphrase of your key': PASSPHRASE });
  expect(await box.call('lock.settings', {})).toMatchObject({
    rules: false,
    gate: { runnerTags: ['@javascript', '@slow'] },
  });
  expect((await box.call('lock.verify', {})).ok).toBe(true);
});

/** The owner of `box`, with a key that the served app finds too. */
async function ownerWithKey(box) {
  const owner = await testWorkspace({ root: box.root });
  await owner.call('lock.createKey', { passphrase: PASSPHRASE });
  return owner;
}

test('an approver is removed, and the list starts again when every key is lost', async ({ page, open }) => {
  const box = await lockedWorkspace();
  const { mine } = await (
    await testWorkspace()
  ).call('lock.createKey', { passphrase: 'that of the developer' });
  const approvers = async () => (await box.call('lock.keys', {})).approvers;
  const owner = await ownerWithKey(box);
  await owner.call('lock.addApprover', {
    name: 'developer',
    publicKey: mine.publicKey,
    passphrase: PASSPHRASE,
  });
  await open({ box: owner });
  await openLocks(page);
  await button(page, 'Remove developer').click();
  await confirm(page, 'Remove', { 'Passphrase of your key': PASSPHRASE });
  await expect(page.getByText('Add a second approver')).toBeVisible();
  const [lost, ...others] = await approvers();
  expect([lost.name, others]).toEqual(['owner', []]);

  await button(page, 'More about approvers').click();
  await page.getByRole('menuitem', { name: 'Every key is lost…' }).click();
  await confirm(page, 'Replace all approvers', {
    Passphrase: 'a new long phrase',
    'The same again': 'a new long phrase',
  });
  expect(await approvers()).toMatchObject([{ name: 'owner', id: expect.not.stringContaining(lost.id) }]);
  await expect(page.getByText('2 scenarios in 1 story, signed')).toBeVisible();
  expect(await box.kinds()).toEqual([]);
});

test('an amendment that arrives unsigned is shown, then signed', async ({ page, open }) => {
  const box = await lockedWorkspace();
  const owner = await ownerWithKey(box);
  // As on a branch from before the first key.
  const [listed, aside] = ['specs/approvers', 'aside'].map((folder) => path.join(box.root, folder));
  renameSync(listed, aside);
  await box.amend(box.id, '14 days', '21 days');
  renameSync(aside, listed);
  expect(await box.kinds()).toContain('unsigned');

  await open({ box: owner });
  await openApproveTab(page);
  await button(page, 'Sign…').click();
  await expect(page.getByRole('dialog')).toContainText('21 days');
  await confirm(page, 'Sign', { 'Passphrase of your key': PASSPHRASE });
  await expect(heading(page, '2 scenarios locked')).toBeVisible();
  expect(await box.kinds()).toEqual([]);
});

test('an export that breaks the repository’s lint rules needs “Export anyway”', async ({
  page,
  box,
  open,
}) => {
  box.write('.gherkin-lintrc', '{ "name-length": ["on", { "Scenario": 5 }] }');
  const { id } = await box.addStory(readyStory());
  await box.call('lock.approve', { story: id });
  await open();
  await openApproveTab(page);
  await expect(page.getByText('The export would not pass gherkin-lint/name-length')).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Export anyway').click();
  await expect(heading(page, '2 scenarios locked')).toBeVisible();
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 2 });
});

test('hooks are previewed, installed and removed', async ({ page, box, open }) => {
  const exists = (file) => existsSync(path.join(box.root, file));
  box.git('init');
  await open();
  await openLocks(page);
  await button(page, 'Set up hooks and agents…').click();
  await expect(page.getByLabel('GitLab CI job')).not.toBeChecked();
  await page.getByLabel('GitHub Actions job').check();
  await expect(page.getByText('.gitlab-ci.yml')).toBeHidden();
  await page.getByText('.git/hooks/pre-commit').click();
  await expect(page.getByRole('dialog')).toContainText('verify --staged');
  expect(exists('specs/gate.cjs')).toBe(false);
  await confirm(page, 'Install');
  await expect(page.getByText('Installed', { exact: true })).toHaveCount(3);
  await expect(page.getByText('required check, and require')).toBeVisible();

  await button(page, 'Remove…').click();
  await confirm(page, 'Remove');
  await expect(button(page, 'Set up hooks and agents…')).toBeVisible();
  expect(['specs/gate.cjs', '.git/hooks/pre-commit', '.claude', '.github'].filter(exists)).toEqual([]);
});

import { expect, expectAccessible, test } from '../support/app';
import { decideByKey } from '../support/slips';
import { item, readyStory } from '../support/workspace';

const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const proposal = (fields) => item({ state: 'proposed', origin: BY_TESTER, ...fields });
const card = (page, name) => page.getByRole('article', { name });

async function openMap({ page, box, open }, fields) {
  await box.addStory({ id: 'loan', ...readyStory(), ...fields });
  await open();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  await expect(card(page, 'Story')).toBeVisible();
  return async () => (await box.call('story.get', { story: 'loan' })).story;
}

test('a whole round is decided by keyboard, and undone', async ({ page, box, open }) => {
  const saved = await openMap(
    { page, box, open },
    {
      questions: [proposal({ text: 'How often?', options: [{ text: 'Twice' }, { text: 'Three times' }] })],
      invariants: [proposal({ text: 'No loan is lost' }), proposal({ text: 'The moon is round' })],
    },
  );
  await expect(page.getByRole('tabpanel').getByText('1 to settle')).toBeVisible();
  await expectAccessible(page);
  for (const key of ['j', '2', 'a', 'r']) await decideByKey(page, key);
  await expect(page.getByText('Nothing blocks this story.')).toBeVisible();
  const story = await saved();
  expect(story.questions[0].resolution).toMatchObject({ kind: 'answered', text: 'Three times', by: 'owner' });
  await expect
    .poll(async () => (await saved()).invariants.map(({ state }) => state))
    .toEqual(['accepted', 'rejected']);

  await page.keyboard.press('Control+z');
  await expect(card(page, 'The moon is round')).toContainText('Tester · built-in rules');
  await page.keyboard.press('Control+Shift+z');
  await page.getByText('Rejected, removed or withdrawn (1)').click();
  await page.getByRole('button', { name: 'Accept it after all' }).click();
  await expect(card(page, 'The moon is round')).toBeVisible();
});

test('every kind of item can be added by hand, and shows as text', async ({ page, box, open }) => {
  const saved = await openMap({ page, box, open }, { draft: 'As a member, I want to renew' });
  const text = '<img src=x onerror=alert(1)> **as typed**';
  for (const noun of ['Claim', 'Question', 'Out-of-scope decision', 'Invariant', 'Set-up note']) {
    await page.getByRole('button', { name: 'Add', exact: true }).click();
    await page.getByRole('menuitem', { name: noun }).click();
    await page.getByRole('textbox', { name: noun }).fill(text);
    await page.keyboard.press('Enter');
    await expect(card(page, `${noun}: <img`)).toContainText(text);
  }
  await page.getByRole('textbox', { name: 'Why it matters' }).click();
  await page.keyboard.type('I avoid a fee\n');
  await card(page, 'Question:').getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: 'Defer…' }).click();
  await page.getByRole('textbox', { name: 'Why can it wait?' }).fill('Next quarter');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('button', { name: 'Review and approve' })).toBeVisible();
  expect((await saved()).clause).toMatchObject([{ part: 'benefit', text: 'I avoid a fee' }]);
});

test('a missing value clause is filled in on the card that its blocker leads to', async ({
  page,
  box,
  open,
}) => {
  const saved = await openMap({ page, box, open }, { draft: 'Loans can be renewed.' });
  await page.getByRole('tab', { name: 'Approve' }).click();
  await page
    .getByRole('listitem')
    .filter({ hasText: 'does not say who it is for' })
    .getByRole('button')
    .click();
  const parts = {
    'Who it is for': 'member',
    'What they want': 'to renew',
    'Why it matters': 'I avoid a fee',
  };
  await expectAccessible(page);
  for (const [name, words] of Object.entries(parts)) {
    await expect(page.getByRole('textbox', { name })).toBeFocused();
    await page.keyboard.type(`${words}\n`);
  }
  await expect(page.getByRole('article', { name: 'Story', exact: true })).toBeFocused();
  expect((await saved()).clause.map(({ text }) => text)).toEqual(Object.values(parts));
});

test('a slow save does not take the focus from a user who has moved on', async ({ page, box, open }) => {
  await openMap({ page, box, open }, { draft: 'As a member, I want to renew' });
  const menuItem = page.getByRole('menuitem', { name: 'Invariant' });
  await page.route(/./, async (route) => {
    if (route.request().postData()?.includes('I avoid a fee')) await menuItem.waitFor();
    await route.continue();
  });
  await page.getByRole('textbox', { name: 'Why it matters' }).click();
  await page.keyboard.type('I avoid a fee\n');
  await page.getByRole('button', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('button', { name: 'Edit why it matters' })).toBeVisible();
  await expect(page.getByRole('menu')).toBeFocused();
});

test('what is typed in one story stays there when the next is opened', async ({ page, box, open }) => {
  await box.addStory({ id: 'fines', title: 'Pay a fine', draft: 'As a member, I want to pay a fine' });
  const saved = await openMap({ page, box, open }, {});
  const [title, draft] = ['Title', 'Draft'].map((name) => page.getByRole('textbox', { name, exact: true }));
  await page.getByRole('tab', { name: 'Draft' }).click();
  await draft.fill('Half a thought');
  await title.fill('Renew twice');
  await page.getByRole('navigation').getByText('Pay a fine').click();
  await expect(title).toHaveValue('Pay a fine');
  await expect(draft).toHaveText('As a member, I want to pay a fine');
  await expect.poll(saved).toMatchObject({ title: 'Renew twice', draft: 'Half a thought' });
  expect((await box.call('story.get', { story: 'fines' })).title).toBe('Pay a fine');
});

test('a card’s menu works by keyboard from its first use', async ({ page, box, open }) => {
  await openMap({ page, box, open }, {});
  const scenario = card(page, 'Scenario: A first renewal');
  await scenario.getByRole('button', { name: 'Edit' }).focus();
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('menuitem').first()).toBeFocused();
  await page.keyboard.press('Escape');
  await expect(scenario.getByRole('button', { name: 'More' })).toBeFocused();
});

test('letting go of a menu’s button chooses only an item that the pointer moved to', async ({
  page,
  box,
  open,
}) => {
  await openMap({ page, box, open }, {});
  await card(page, 'Scenario: A first renewal').getByRole('button', { name: 'More' }).hover();
  await page.mouse.down();
  // As when a save shifts the page during the press, and the menu opens under the pointer.
  await page.getByRole('menuitem', { name: 'Remove' }).dispatchEvent('pointerup');
  await page.getByRole('menuitem', { name: 'Ask about it by brief…' }).hover();
  await page.mouse.up();
  await expect(page.getByRole('dialog')).toBeVisible();
  expect((await box.call('story.get', { story: 'loan' })).story.scenarios[0].state).toBe('accepted');
});

test('the scenario editor finds faults as you type, offers known steps and keeps unsaved work', async ({
  page,
  box,
  open,
}) => {
  const saved = await openMap({ page, box, open }, {});
  await card(page, 'Scenario: A first renewal').getByRole('button', { name: 'Edit' }).click();
  const dialog = page.getByRole('dialog');
  const editor = dialog.getByRole('textbox', { name: 'Scenario' });
  await expect(editor.locator('.gherkin-keyword')).toHaveText(['Given ', 'When ', 'Then ']);

  await editor.fill('Scenario: A first renewal\n  When the member renews\n  Then no error is raised');
  await expect(editor.locator('.cm-lintRange')).toContainText(['no error is raised']);
  await expectAccessible(page);

  await page.keyboard.type('\nAnd the member se');
  await expect(page.getByRole('option', { name: /Renewal limit reached/ })).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('listbox')).toBeHidden();
  await page.keyboard.press('Escape');
  await expect(dialog).toBeHidden();
  await card(page, 'Scenario: A first renewal').getByRole('button', { name: 'Edit' }).click();

  await editor.press('Control+End');
  await page.keyboard.type('es "Renewed"');
  await page.keyboard.press('Control+Enter');
  await expect(dialog).toBeHidden();
  expect((await saved()).scenarios[0].gherkin).toMatch(/raised\n {2}And the member sees "Renewed"$/);
});

test('typing is saved, and a change from elsewhere does not replace it', async ({ page, box, open }) => {
  const saved = await openMap({ page, box, open }, {});
  await page.getByRole('tab', { name: 'Draft' }).click();
  const draft = page.getByRole('textbox', { name: 'Draft' });
  await draft.fill('  First\n\n\tversion ');
  await expect.poll(async () => (await saved()).draft).toBe('  First\n\n\tversion ');

  // Holds the next save back until somebody else has changed the file.
  await page.route(/./, async (route) => {
    if (route.request().postData()?.includes('"Mine"') && (await saved()).draft !== 'Theirs')
      await box.call('story.edit', {
        story: 'loan',
        edits: [{ type: 'draft', text: 'Theirs', base: (await saved()).draft }],
      });
    await route.continue();
  });
  await draft.fill('Mine');
  await page.getByRole('button', { name: 'Keep both' }).click();
  await expect.poll(async () => (await saved()).draft).toBe('Theirs\n\nMine');
});

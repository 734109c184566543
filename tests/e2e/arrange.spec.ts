import { expect, expectAccessible, test } from '../support/app';
import { FILE } from '../support/lock';
import { item, readyStory } from '../support/workspace';

const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const card = (page, name) => page.getByRole('article', { name });
const handle = (page, name) => card(page, name).getByRole('button', { name: 'Move', exact: true });
const scenario = (name, claim) =>
  item({
    claim,
    gherkin: `Scenario: ${name}\n  Given a "${name}" loan\n  When it is renewed\n  Then the member sees "${name}"`,
  });
const question = (text, fields) => item({ state: 'proposed', origin: BY_TESTER, text, ...fields });
const QUESTIONS = [
  question('How often?', {
    cost: 'high',
    options: [{ text: 'Twice' }, { text: 'Three times' }],
    recommended: { option: 1, why: 'Others do' },
  }),
  question('How long?', { cost: 'low' }),
];

test.use({ viewport: { width: 1500, height: 1200 } });

async function openMap({ page, box, open }, fields) {
  await box.addStory({
    ...readyStory(),
    id: 'loan',
    claims: [item({ id: 'twice', text: 'Renew twice' }), item({ id: 'fees', text: 'Fees block' })],
    scenarios: [scenario('first', 'twice'), scenario('second', 'twice'), scenario('owing', 'fees')],
    ...fields,
  });
  await open();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  await expect(card(page, 'Story')).toBeVisible();
  return {
    saved: async () => (await box.call('story.get', { story: 'loan' })).story,
    expectCards: (names, within = 'Claims and their scenarios') =>
      expect
        .poll(() =>
          page
            .getByRole('region', { name: within })
            .getByRole('article')
            .evaluateAll((cards) => cards.map(({ ariaLabel }) => ariaLabel.replace(/^\w+: /, ''))),
        )
        .toEqual(names),
    async exported() {
      await box.call('lock.approve', { story: 'loan', reason: 'It reads better' });
      await box.call('lock.export', {});
      return [...box.read(FILE).matchAll(/(?:Rule|Scenario): (.*)/g)].map(([, name]) => name);
    },
  };
}

async function choose(page, name, entry) {
  await card(page, name).getByRole('button', { name: 'More' }).click();
  await page.getByRole('menuitem', { name: entry }).click();
}

async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test('cards are dragged, and the feature file of a locked story follows', async ({ page, box, open }) => {
  const { expectCards, exported } = await openMap({ page, box, open });
  await exported();
  await handle(page, 'Scenario: second').dragTo(card(page, 'Scenario: owing'), {
    targetPosition: { x: 40, y: 6 },
  });
  await expectCards(['Renew twice', 'first', 'Fees block', 'second', 'owing']);
  await handle(page, 'Claim: Fees block').dragTo(card(page, 'Claim: Renew twice'));
  const arranged = ['Fees block', 'second', 'owing', 'Renew twice', 'first'];
  await expectCards(arranged);
  await handle(page, 'Scenario: first').dragTo(card(page, 'Story'));
  await expect(page.getByText('Not moved.')).toBeAttached();
  await page.getByRole('tab', { name: 'Approve' }).click();
  await expect(page.getByText('The claims change places: “Fees block”, “Renew twice”.')).toBeVisible();
  expect(await exported()).toEqual(arranged);
});

test('a card is moved by keyboard, each step is announced, and the whole move is undone as one', async ({
  page,
  box,
  open,
}) => {
  const { expectCards, exported } = await openMap({ page, box, open });
  const said = page.locator('[aria-live=assertive]');
  await card(page, 'Scenario: first').focus();
  await press(page, 'm');
  await expect(said).toHaveText('Picked up “first” at place 1 of 2, under “Renew twice”.');
  await press(page, 'ArrowRight', 'ArrowDown');
  await expect(said).toHaveText('To place 2 of 2, under “Fees block”.');
  await expectAccessible(page);
  await press(page, 'Enter');
  await expect(
    page.getByRole('status').getByText('Moved “first” to place 2 of 2, under “Fees block”.'),
  ).toBeVisible();
  await expect(card(page, 'Scenario: first')).toBeFocused();
  await expectCards(['Renew twice', 'second', 'Fees block', 'owing', 'first']);
  await press(page, 'Control+z');
  await expectCards(['Renew twice', 'first', 'second', 'Fees block', 'owing']);

  await handle(page, 'Claim: Renew twice').press('Enter');
  await press(page, 'ArrowRight', 'Escape');
  await expect(said).toHaveText('Not moved.');
  await press(page, 'Space', 'ArrowRight', 'Space');
  await expect(card(page, 'Claim: Renew twice')).toBeFocused();
  await expect(said).toHaveText('');
  expect(await exported()).toEqual(['Fees block', 'owing', 'Renew twice', 'first', 'second']);
});

test('two clicks move a card with no drag, and press nothing beneath', async ({ page, box, open }) => {
  const { expectCards } = await openMap({ page, box, open });
  await handle(page, 'Scenario: owing').click();
  await page.getByText('Under no claim', { exact: true }).click();
  await expectCards(['Renew twice', 'first', 'second', 'Fees block', 'owing']);
  await expect(page.locator('[data-claim=""]').getByRole('article')).toHaveCount(1);
  await handle(page, 'Scenario: owing').click();
  await page.locator('[data-claim=twice]').getByRole('button', { name: 'Scenario' }).click();
  await expectCards(['Renew twice', 'first', 'second', 'owing', 'Fees block']);
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('questions are reordered and put under a claim, by drag and by keyboard', async ({
  page,
  box,
  open,
}) => {
  const { expectCards, saved } = await openMap({ page, box, open }, { questions: QUESTIONS });
  await handle(page, 'How long?').dragTo(card(page, 'How often?'));
  await expectCards(['How long?', 'How often?'], 'Open questions');
  await handle(page, 'How long?').dragTo(card(page, 'Claim: Fees block'));
  await expect(card(page, 'How long?')).toContainText('Under “Fees block”');
  await card(page, 'Story').click();
  await page.getByRole('button', { name: '1 question to decide' }).click();
  await expect(card(page, 'How long?')).toBeFocused();
  await press(page, 'm', 'ArrowLeft', 'ArrowDown', 'Enter');
  await expectCards(['How often?', 'How long?'], 'Open questions');
  await expect(card(page, 'How long?')).toContainText('Under “Renew twice”');
  expect((await saved()).questions.filter(({ resolution }) => resolution)).toEqual([]);
});

test('a question’s options are edited, and the new one is what gets exported', async ({
  page,
  box,
  open,
}) => {
  const { exported } = await openMap({ page, box, open }, { questions: QUESTIONS.slice(0, 1) });
  await choose(page, 'How often?', 'Edit the options…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('button', { name: 'Move option 2 up' }).click();
  await dialog.getByRole('button', { name: 'Add an option' }).click();
  await page.keyboard.type('Twice\n');
  await expect(dialog).toContainText('Two options read “Twice”');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Remove option 2' }).click();
  await dialog.getByRole('textbox', { name: 'Option 2' }).fill('Once a term');
  await press(page, 'Escape');
  await choose(page, 'How often?', 'Edit the options…');
  await dialog.getByRole('textbox', { name: 'Option 2' }).press('Enter');
  await expect(card(page, 'How often?').locator('.card-option')).toHaveText([
    /Three times.*Recommended/,
    '2Once a term',
  ]);

  await choose(page, 'How often?', 'Edit the options…');
  await dialog.getByRole('textbox', { name: 'Option 1, recommended' }).fill('Ten times');
  await expect(dialog).toContainText('saving takes it away');
  await press(page, 'Enter');
  await expect(card(page, 'How often?').locator('.card-option')).toHaveText(['1Ten times', '2Once a term']);
  await card(page, 'How often?').press('2');
  await expect(card(page, 'How often?')).toBeHidden();
  await exported();
  expect(box.read(FILE)).toContain('How often? → Once a term');
});

test('a comment shows who wrote it and when, and can be deleted', async ({ page, box, open }) => {
  const { saved } = await openMap({ page, box, open });
  const first = card(page, 'Scenario: first');
  await choose(page, 'Scenario: first', 'Comment…');
  const field = first.getByRole('textbox', { name: 'Comment' });
  await field.fill('x'.repeat(502));
  await expect(first).toContainText('Too long by 2 characters.');
  await field.fill('<b>Ask</b> the desk');
  await press(page, 'Enter', 'Enter');
  const edits = [{ type: 'comment', item: (await saved()).scenarios[0].id, text: 'I did' }];
  await expect(field).toBeHidden();
  await box.call('story.edit', { story: 'loan', edits, as: 'Sam' });
  await expect(first.getByRole('listitem')).toHaveText([
    /<b>Ask<\/b> the desk\s*owner, just now/,
    /I did\s*Sam, just now/,
  ]);
  await expectAccessible(page);
  await first.getByRole('button', { name: 'Delete the comment by owner' }).press('Enter');
  await expect(first.getByRole('listitem')).toHaveText([/I did/]);
});

test('unsent words on the map outlive Escape, another tab and a reload, and go on Cancel', async ({
  page,
  box,
  open,
}) => {
  await openMap({ page, box, open }, { questions: QUESTIONS });
  const answer = card(page, 'How long?').getByRole('textbox', { name: 'Your answer' });
  await card(page, 'How long?').press('e');
  await answer.fill('Three weeks');
  await page.getByRole('tab', { name: 'Tables' }).click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  await expect(answer).toHaveValue('Three weeks');
  await expect(answer).not.toBeFocused();
  await answer.press('Escape');
  await press(page, 'e');
  await expect(answer).toHaveValue('Three weeks');
  await card(page, 'How long?').getByRole('button', { name: 'Cancel' }).click();

  const editor = page.getByRole('dialog').getByRole('textbox', { name: 'Scenario' });
  await card(page, 'Scenario: first').press('e');
  await expect(editor).toBeFocused();
  await page.keyboard.type(' of many');
  await page.reload();
  await card(page, 'Scenario: first').press('e');
  await expect(editor).toContainText('Scenario: first of many');
  await page.getByRole('button', { name: 'Discard', exact: true }).click();
  await expect(editor).not.toContainText('of many');
  await press(page, 'Escape');
  await expect(card(page, 'How long?')).toBeVisible();
  await expect(answer).toBeHidden();
});

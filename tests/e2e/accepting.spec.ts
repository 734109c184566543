import { expect, test } from '../support/app';
import { FILE } from '../support/lock';
import { button, card, goTo, toast } from '../support/slips';
import { item, readyStory } from '../support/workspace';

const RULE = 'A reserved book stays due';
const gherkin = (name) =>
  `Scenario: ${name}\n  Given a reserved book\n  When the member renews the loan\n  Then the member sees "Reserved"`;
const proposal = (fields) =>
  item({
    state: 'proposed',
    origin: { kind: 'proposed', persona: 'tester', reviewer: 'built-in' },
    ...fields,
  });

const WAYS = {
  async 'accepting a scenario'(page) {
    await button(card(page, 'Scenario: Reserved'), 'Accept with its claim').click();
  },
  async 'bringing a scenario back'(page) {
    await page.getByText('Rejected, removed or withdrawn').click();
    await button(page, 'Accept it and its claim after all').click();
  },
  async 'writing a scenario'(page) {
    await button(page.locator('[data-claim=rule]'), 'Scenario').click();
    await page.getByRole('dialog').getByRole('textbox').fill(gherkin('Written'));
    await button(page, 'Save and accept the claim').click();
  },
};

for (const [name, way] of Object.entries(WAYS)) {
  test(`${name} says beforehand that it takes a proposed claim along`, async ({ page, box, open }) => {
    const ready = readyStory();
    await box.addStory({
      ...ready,
      id: 'loan',
      claims: [...ready.claims, proposal({ id: 'rule', text: RULE })],
      scenarios: [
        ...ready.scenarios,
        proposal({ claim: 'rule', gherkin: gherkin('Reserved') }),
        proposal({ claim: 'rule', gherkin: gherkin('Rejected'), state: 'rejected' }),
      ],
    });
    await open();
    await goTo(page, 'Renew a loan', 'Example map');
    await way(page);
    await expect(card(page, `Claim: ${RULE}`)).not.toContainText('Proposal');
    await expect(page.getByRole('button', { name: 'with its claim' })).toHaveCount(0);
    await box.call('lock.approve', { story: 'loan' });
    await box.call('lock.export', {});
    expect(box.read(FILE)).toContain(`Rule: ${RULE}`);
  });
}

test('words that are typed and not saved are neither accepted nor passed over in silence', async ({
  page,
  box,
  open,
}) => {
  const ready = readyStory();
  await box.addStory({ ...ready, id: 'loan', claims: [...ready.claims, proposal({ text: RULE })] });
  await open();
  await goTo(page, 'Renew a loan', 'Example map');
  const claim = card(page, `Claim: ${RULE}`);
  await button(claim, 'Edit').click();
  await claim.getByRole('textbox').fill('A reserved book is renewed once');
  await expect(button(claim, 'Accept')).toBeHidden();
  await page.keyboard.press('Escape');
  await button(claim, 'Accept').click();

  await page.getByRole('tab', { name: 'Approve' }).click();
  const warning = '1 edit that you typed is not saved';
  await expect(page.getByRole('main')).toContainText(warning);
  await page.getByRole('button', { name: /^Approve/ }).click();
  const dialog = page.getByRole('dialog');
  await expect(dialog).toContainText('A reserved book is renewed once');
  await button(dialog, 'Discard').click();
  await expect(dialog).not.toContainText(warning);
});

test('a rejected default comes back as a question, with no answer', async ({ page, box, open }) => {
  const options = [{ text: 'Yes' }, { text: 'No' }];
  const question = { text: 'Online?', options, recommended: { option: 0, why: 'Usual' }, suggested: true };
  await box.addStory({
    ...readyStory(),
    id: 'loan',
    questions: [proposal({ ...question, state: 'rejected' })],
  });
  await open();
  await goTo(page, 'Renew a loan', 'Example map');
  await page.getByText('Rejected, removed or withdrawn').click();
  await page.getByRole('button', { name: /^Bring/ }).click();
  await expect(card(page, 'Question: Online?')).toBeVisible();
  expect((await box.call('story.get', { story: 'loan' })).blockers).toMatchObject([{ message: 'Online?' }]);
});

test('a refusal goes once the next action has worked', async ({ page, box, open }) => {
  const ready = readyStory();
  await box.addStory({ ...ready, id: 'loan', claims: [...ready.claims, proposal({ text: RULE })] });
  await open();
  await goTo(page, 'Renew a loan', 'Example map');
  await card(page, 'Scenario: A first renewal').focus();
  for (const key of ['m', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await expect(toast(page)).toContainText('it is only proposed');
  await button(card(page, `Claim: ${RULE}`), 'Accept').click();
  await expect(toast(page)).toBeHidden();
});

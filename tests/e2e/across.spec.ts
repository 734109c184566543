import { cancelling, deciding, perks } from '../support/across';
import { expect, expectAccessible, test } from '../support/app';

const button = (page, name) => page.getByRole('button', { name, exact: true });
const nav = (page, name) => page.getByRole('navigation').getByRole('button', { name, exact: true }).click();

async function look(page, name) {
  await expectAccessible(page);
  await page.screenshot({ path: test.info().outputPath(`${name}.png`) });
}

test('a contradiction is found on the Rules screen, tried as a case, and settled in the story', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ id: 'aaa', ...cancelling() });
  const { view } = await box.call('tables.scenarios', { story: 'aaa' });
  await box.call('story.edit', {
    story: 'aaa',
    edits: [{ type: 'accept', items: view.proposals.map(({ item }) => item) }],
  });
  await box.call('lock.approve', { story: 'aaa', as: 'Olive' });
  await box.addStory({ id: 'bbb', ...perks() });
  await open();
  await nav(page, 'Rules');
  const card = page.getByRole('article', { name: /^Contradiction: Which applies when/ });
  await expect(card).toContainText('Cancel a booking');
  await button(page, 'Try this case').click();
  await expect(page.getByRole('heading', { name: /^The rules disagree/ })).toBeVisible();
  await look(page, 'rules');

  await button(page, 'Settle it in “Member perks”').click();
  await page.getByRole('radio', { name: /^Narrow this story/ }).check();
  await look(page, 'story');
  await button(page, 'Settle').click();
  await expect(card).toHaveCount(0);
  await button(page, 'Undo').click();
  await page.getByRole('radio', { name: /^“Cancel a booking” takes precedence/ }).check();
  await button(page, 'Settle').click();
  await expect(
    page.getByRole('navigation').getByRole('button', { name: 'Ready Member perks' }),
  ).toBeVisible();

  await page.getByRole('button', { name: /is also decided by 1 other story/ }).click();
  await button(page, 'Clear').click();
  await page.getByLabel('Tier').selectOption('gold');
  await expect(page.getByRole('heading', { name: 'It depends on Notice' })).toBeVisible();
  await page.getByLabel('Notice').fill('36 hours');
  await expect(page.getByRole('heading', { name: 'Refund: 50%' })).toBeVisible();
  await expect(page.getByText('Gives way to “Cancel a booking”')).toBeVisible();
  await expect(page.getByText('Approved by Olive')).toBeVisible();
  await page.getByText(/^Scenario: /).click();
  await look(page, 'case');
});

test('the owner says that two names are one, and takes a new value into a table', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ id: 'aaa', ...perks() });
  const tiers = { 'Member tier': 'enum: gold, silver, platinum' };
  await box.addStory({
    id: 'bbb',
    ...deciding('Lounge access', 'Lounge', tiers, [
      ['platinum', 'Yes'],
      ['gold, silver', 'No'],
    ]),
  });
  await open();
  await nav(page, 'Rules');
  await page.getByRole('tab', { name: 'Vocabulary' }).click();
  await expect(button(page, 'The same')).toBeVisible();
  await look(page, 'vocabulary');
  await button(page, 'The same').click();
  await expect(page.getByText('“Member tier” and “Tier” are the same.')).toBeVisible();

  await page.getByRole('tab', { name: 'Decisions' }).click();
  await page.getByRole('button', { name: /^refund/ }).click();
  await expect(page.getByText('leaves “platinum” undecided')).toBeVisible();
  await button(page, 'Open Member perks').click();
  await expect(button(page, 'Add to the table')).toBeVisible();
  await look(page, 'new-value');
  await button(page, 'Add to the table').click();
  await expect(page.getByRole('columnheader', { name: 'Not specified' })).toHaveCount(1);
  await expect(page.getByText('leaves “platinum” undecided')).toHaveCount(0);
});

test('amending a locked story settles a contradiction once that is approved, and the gate never fails', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ id: 'aaa', ...cancelling() });
  await box.call('lock.approve', { story: 'aaa', as: 'Olive' });
  await box.call('lock.export', {});
  await box.addStory({ id: 'bbb', ...perks() });
  await open();
  await nav(page, 'Rules');
  await button(page, 'Settle it in “Member perks”').click();
  await page.getByRole('radio', { name: /^Amend “Cancel a booking”/ }).check();
  await button(page, 'Settle').click();
  await expect(page.getByText('An amendment of “Cancel a booking” settles this')).toBeVisible();
  expect((await box.call('lock.verify', {})).ok).toBe(true);
  await button(page, 'Review the amendment').click();
  await expect(page.getByText('Decided by “Member perks”').first()).toBeVisible();
  await look(page, 'amendment');
  await box.call('lock.approve', { story: 'aaa', as: 'Olive', reason: 'Gold members get more' });
  await expect(
    page.getByRole('navigation').getByRole('button', { name: 'Ready Member perks' }),
  ).toBeVisible();
});

test('a scenario that a precedence overrules is shown, and two outcomes can be told apart', async ({
  page,
  box,
  open,
}) => {
  await box.addStory({ id: 'aaa', ...cancelling() });
  await box.call('lock.approve', { story: 'aaa', as: 'Olive' });
  await box.addStory({ id: 'bbb', ...perks() });
  const { view } = await box.call('tables.scenarios', { story: 'bbb' });
  await box.call('story.edit', {
    story: 'bbb',
    edits: [{ type: 'accept', items: view.proposals.map(({ item }) => item) }],
  });
  await open();
  await nav(page, 'Rules');
  await button(page, 'Settle it in “Member perks”').click();
  await page.getByRole('radio', { name: /^“Cancel a booking” takes precedence/ }).check();
  await button(page, 'Settle').click();
  await expect(button(page, 'Show the scenario')).toBeVisible();
  await look(page, 'overruled');
  await button(page, 'Undo').click();

  await button(page, 'They decide different things…').click();
  await page.getByLabel('Name in this story').fill('Refund bonus');
  await button(page, 'Rename').click();
  await expect(page.getByRole('article', { name: /^Contradiction/ })).toHaveCount(0);
  await nav(page, 'Rules');
  await page.getByRole('tab', { name: 'Vocabulary' }).click();
  await button(page, 'Not the same').click();
  await expect(page.getByText('“Refund” and “Refund bonus” are not the same.')).toBeVisible();
  await expect(button(page, 'The same')).toHaveCount(0);
});

test('the card lists every case that settling would settle', async ({ page, box, open }) => {
  const rules = [
    ['gold', 'at least 2 hours', '100%'],
    ['gold', 'under 2 hours', '25%'],
  ];
  const conditions = { Tier: 'enum: gold, silver', Notice: 'duration' };
  await box.addStory({ id: 'aaa', ...cancelling() });
  await box.addStory({ id: 'bbb', ...deciding('Gold perks', 'Refund', conditions, rules) });
  await open();
  await nav(page, 'Rules');
  const card = page.getByRole('article', { name: 'Contradiction: Which applies in these 2 cases?' });
  await expect(card.getByRole('row')).toHaveText([
    /Cancel a booking.*Gold perks/,
    /100%/,
    /under 2 hours.*25%/,
  ]);
  await look(page, 'cases');
});

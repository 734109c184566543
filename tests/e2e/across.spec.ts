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

import { asCsv, completeTable } from '../../bench/generate-table';
import { expect, expectAccessible, test } from '../support/app';
import { retryTable, tableOf } from '../support/tables';
import { button, openStory, paste } from '../support/tables-page';
import { item } from '../support/workspace';

const QUESTION = 'What should happen when the failure is transient and the request is not idempotent?';

const openColumns = (page) => page.getByRole('columnheader', { name: 'Not specified' });
const cells = async (saved) => (await saved()).tables[0].rules.map(({ when, then }) => [...when, ...then]);

test('an unspecified column leads from the map to its question, and one click decides it', async ({
  page,
  box,
  open,
}) => {
  const saved = await openStory({ page, box, open }, { tables: [retryTable()] }, 'Example map');
  await expect(openColumns(page)).toHaveCount(1);
  await expectAccessible(page);
  await button(page, 'Decide').click();
  await expect(page.getByRole('heading', { name: QUESTION })).toBeVisible();
  await expect(page.getByText('75% decided')).toBeVisible();
  await expectAccessible(page);

  await button(page, 'give up').click();
  await expect(page.getByText('100% decided')).toBeVisible();
  await expect(openColumns(page)).toHaveCount(0);
  await expect(page.getByRole('region', { name: 'Column 3' })).toContainText(
    'And the request is not idempotent',
  );
  expect((await saved()).tables[0].rules[2]).toMatchObject({
    when: ['transient', 'No'],
    then: ['give up'],
    origin: { by: 'owner' },
  });

  await page.keyboard.press('ControlOrMeta+z');
  await expect(openColumns(page)).toHaveCount(1);
  await button(page, 'Impossible').click();
  await page.getByLabel('Why can this never happen?').fill('Every request has a key');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('columnheader', { name: 'Column 3, Impossible' })).toBeVisible();
  await expectAccessible(page);

  await button(page, 'Reopen').click();
  await button(page, 'Ask by brief').click();
  await expect(page.getByRole('dialog').getByLabel('Question')).toHaveValue(QUESTION);
});

test('the grid is edited by keyboard and clipboard, and analysed as it changes', async ({
  page,
  box,
  open,
}) => {
  const table = tableOf({ Age: 'integer: 0 to 120' }, [
    ['under 18', 'child'],
    ['18-65', 'adult'],
  ]);
  const saved = await openStory({ page, box, open }, { tables: [table] });
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await page.getByRole('grid').focus();
  await press('Home', 'ArrowDown');
  await page.keyboard.type('up to 18');
  await press('Tab');
  await expect(page.getByRole('columnheader', { name: 'Conflict' })).toHaveCount(2);
  await expectAccessible(page);
  await page
    .getByRole('article', { name: 'Conflict: Which applies when the age is exactly 18?' })
    .getByRole('button', { name: 'child' })
    .click();
  await expect
    .poll(() => cells(saved))
    .toEqual([
      ['up to 18', 'child'],
      ['19 to 65', 'adult'],
    ]);

  await page.getByRole('gridcell', { name: '19 to 65' }).click();
  await page.keyboard.type('1,5 or so');
  await press('Escape', 'F2');
  await page.keyboard.type('grown up');
  await press('Enter');
  await expect(page.getByRole('alert')).toContainText('Column 2, Age: “grown up” is not a number');
  await press('ControlOrMeta+z');
  await expect(page.getByRole('gridcell', { name: '19 to 65' })).toBeVisible();

  await press('End', 'ArrowUp');
  await paste(page, '66-79\tsenior\r\n80-99\telder\r\n100+\tfree\r\n');
  await expect(page.getByText('100% decided')).toBeVisible();
  await press('ArrowUp', 'End', 'Delete');
  await expect(
    page.getByRole('heading', { name: 'What should happen when the age is 100 to 120?' }),
  ).toBeVisible();
  await press('ArrowDown', 'ArrowDown');
  await page.keyboard.type('guest');
  await press('Enter');
  await expect
    .poll(async () => (await cells(saved)).slice(2))
    .toEqual([
      ['66-79', 'senior'],
      ['80-99', 'elder'],
      ['100 to 120', 'guest'],
    ]);
});

test('a new table asks about each combination, and its scenarios follow its wording', async ({
  page,
  box,
  open,
}) => {
  const saved = await openStory({ page, box, open }, { scenarios: [] });
  await expectAccessible(page);
  await button(page, 'New table').click();
  await page.getByLabel('What is decided?').fill('Delivery fee');
  await page.getByLabel('Condition', { exact: true }).fill('Customer is a member');
  await expectAccessible(page);
  await button(page, 'Create table').click();
  await expect(openColumns(page)).toHaveCount(2);
  await page.getByRole('textbox', { name: 'Delivery fee' }).fill('free');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('heading', { name: /the customer is not a member/ })).toBeVisible();

  await page.getByRole('rowheader', { name: 'Customer is a member' }).click();
  await page.getByLabel('Its step in scenarios').fill('a shopper <with|without> a club card');
  await expectAccessible(page);
  await button(page, 'Save').click();
  await expect
    .poll(async () => (await saved()).scenarios[0].gherkin)
    .toContain('Given a shopper with a club card');

  await button(page, 'More for Delivery fee').click();
  const download = page.waitForEvent('download');
  await page.getByRole('menuitem', { name: 'Save test cases as CSV' }).click();
  expect((await download).suggestedFilename()).toBe('Delivery fee test cases.csv');
});

test('a large imported table draws only the columns in view', async ({ page, box, open }) => {
  const table = completeTable({ rules: 600, conditions: 7, seed: 1 });
  table.rules.pop();
  await openStory({ page, box, open }, {});
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import a file').click();
  await (
    await chooser
  ).setFiles({ name: 'tariff.csv', mimeType: 'text/csv', buffer: Buffer.from(asCsv(table)) });
  await expect(openColumns(page)).toBeInViewport();
  expect(await page.getByRole('columnheader').count()).toBeLessThan(25);
  await page.getByRole('grid').focus();
  await page.keyboard.press('Home');
  await expect(page.getByRole('columnheader', { name: 'Column 1', exact: true })).toBeInViewport();
});

test('an outline shows the combination that its examples leave out, and takes it in', async ({
  page,
  box,
  open,
}) => {
  const gherkin = `Scenario Outline: Entry
  Given a <visitor> on a <day>
  When they buy a ticket
  Then it costs <price>

  Examples:
    | visitor | day     | price |
    | child   | weekday | 4     |
    | child   | weekend | 5     |
    | adult   | weekday | 8     |`;
  const saved = await openStory({ page, box, open }, { scenarios: [item({ gherkin })] }, 'Example map');
  const card = page.getByRole('article', { name: 'Scenario: Entry' });
  await card.hover();
  await card.getByRole('button', { name: /More/ }).click();
  await page.getByRole('menuitem', { name: /table/ }).click();
  await expect(openColumns(page)).toHaveCount(1);
  await expectAccessible(page);
  await page.getByRole('textbox', { name: 'price' }).fill('10');
  await button(page, 'Add example').click();
  await expect(page.getByText('every combination of their values')).toBeVisible();
  expect((await saved()).scenarios[0].gherkin).toBe(`${gherkin}\n    | adult   | weekend | 10    |`);
});

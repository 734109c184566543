import { readFileSync } from 'node:fs';
import { writeWorkbook } from '../../core/sheets/write-workbook';
import { expect, expectAccessible, test } from '../support/app';
import { typeAndComeBack } from '../support/slips';
import { tableOf } from '../support/tables';
import { button, openStory, paste } from '../support/tables-page';

const cellsOf = ({ rules }) => rules.map(({ when, then }) => [...when, ...then]);

async function importFile(page, name, buffer) {
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Import a file').click();
  await (await chooser).setFiles({ name, mimeType: 'application/octet-stream', buffer });
}

test('a workbook is previewed, and only the chosen sheets become tables', async ({ page, box, open }) => {
  const saved = await openStory({ page, box, open }, {});
  const sheet = (name, lines) => ({ name, headings: 0, rows: lines.map((line) => line.split(',')) });
  const book = Buffer.from(
    writeWorkbook([
      sheet('Refunds', [
        'Notice,Member,Refund',
        'under 48 hours,No,none',
        'under 48 hours,Yes,half',
        'over 2 days,-,full',
      ]),
      sheet('Change log', ['Date,Change', '2026-01-05,First draft', '2026-02-01,Members added']),
    ]),
  );
  await importFile(page, 'policy.xlsx', book);
  await button(page, 'Cancel').click();
  expect((await saved()).tables).toEqual([]);

  await importFile(page, 'policy.xlsx', book);
  await expect(page.getByRole('checkbox', { name: /Change log/ })).not.toBeChecked();
  await page.getByLabel('Name', { exact: true }).fill('Refund policy');
  await expectAccessible(page);
  await button(page, 'Add 1 table').dblclick();
  await expect(page.getByRole('heading', { name: /when the notice is exactly 48 hours\?/ })).toBeVisible();
  expect((await saved()).tables.map(({ name }) => name)).toEqual(['Refund policy']);
});

test('a pasted table is named before it is added, and its scenarios use the name', async ({
  page,
  box,
  open,
}) => {
  const saved = await openStory({ page, box, open }, { scenarios: [] });
  const bringIn = async () => {
    await expect(button(page, 'New table')).toBeVisible();
    await paste(page, 'Ordered\tResult\nbefore 17:00\tsent today\nfrom 17:00\tsent tomorrow\n');
  };
  await bringIn();
  await expect(button(page, 'Add table')).toBeDisabled();
  await expect(page.getByLabel('Name', { exact: true })).toBeFocused();
  await typeAndComeBack(page, { Name: 'Dispatch rule' }, bringIn);
  await page.keyboard.press('Enter');
  await expect(page.getByText('100% decided')).toBeVisible();
  const { view } = await box.call('tables.scenarios', { story: (await saved()).id });
  expect(view.story.scenarios[0].gherkin).toMatch(/is 16:59\n +When the dispatch rule is applied/);
});

test('rows pasted with their headings become columns, and each saved file reads back', async ({
  page,
  box,
  open,
}) => {
  const table = tableOf({ Size: 'enum: small, large', Nights: 'integer: 1 to 30' }, []);
  const saved = await openStory({ page, box, open }, { tables: [table] });
  await expect(page.getByRole('columnheader', { name: 'Not specified' })).toBeVisible();
  await page.getByRole('grid').focus();
  await paste(page, 'Size\tNights\tOutcome\r\nsmall\t1-5\t=low\r\nsmall\t6+\tmid\r\nlarge\t\thigh\r\n');
  await expect(page.getByText('100% decided')).toBeVisible();
  const cells = [
    ['small', '1-5', '=low'],
    ['small', '6+', 'mid'],
    ['large', '–', 'high'],
  ];
  await expect.poll(async () => cellsOf((await saved()).tables[0])).toEqual(cells);

  for (const [at, format] of ['Excel workbook', 'CSV', 'DMN'].entries()) {
    await button(page, 'More for Policy').first().click();
    const download = page.waitForEvent('download');
    await page.getByRole('menuitem', { name: `Save as ${format}` }).click();
    await importFile(page, (await download).suggestedFilename(), readFileSync(await (await download).path()));
    await expect(page.getByRole('grid')).toHaveCount(at + 2);
    const read = (await saved()).tables[at + 1];
    expect([read.name, read.conditions, cellsOf(read)]).toEqual(['Policy', table.conditions, cells]);
  }
});

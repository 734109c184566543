import { readFileSync } from 'node:fs';
import path from 'node:path';
import { readStories } from '../../core/story/story-store';
import { expect, expectAccessible, test } from '../support/app';
import { PRODUCT } from '../support/sandbox';

const fixture = (name) => path.join(PRODUCT, 'core/import/fixtures', name);
const drafts = (box) => readStories(box.workspace).stories.map(({ draft }) => draft);

async function drop(page, files) {
  const dataTransfer = await page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await page.dispatchEvent('body', 'drop', { dataTransfer });
}

test.beforeEach(async ({ page, open }) => {
  await open();
  await page.getByRole('heading', { name: 'Stories', exact: true }).waitFor();
});

test('a chosen file is previewed, partly imported by keyboard, and imported again', async ({ page, box }) => {
  const dialog = page.getByRole('dialog');
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click();
  await expectAccessible(page);
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    dialog.getByRole('button', { name: 'Choose files…' }).click(),
  ]);
  await chooser.setFiles(fixture('jira.csv'));
  await expect(dialog.getByRole('status')).toHaveText('2 stories: 2 new');
  await expect(dialog.getByText('“LIB-14” has no title or description')).toBeVisible();
  await dialog.getByRole('button', { name: 'Columns' }).click();
  await expect(dialog.getByLabel('Title').locator(':checked')).toHaveText('Summary');
  await expectAccessible(page);
  expect(drafts(box)).toEqual([]);

  await dialog.getByRole('checkbox', { name: 'Renew a loan' }).focus();
  await page.keyboard.press('ArrowDown');
  await expect(dialog.getByRole('region', { name: 'Draft' })).toContainText('LIB-13 · Line 15');
  await page.keyboard.press('Space');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('textbox', { name: 'Draft' })).toHaveText(/renewed twice/);
  expect(drafts(box)).toHaveLength(1);

  // On a draft, a dropped file would be attached.
  await page.getByRole('navigation').getByText('All stories').click();
  await drop(page, { 'later.csv': readFileSync(fixture('jira.csv'), 'utf8').replace('twice', 'once') });
  await expect(dialog.getByRole('status')).toHaveText('2 stories: 1 new, 1 updated');
  await dialog.getByRole('button', { name: 'Import 2 stories' }).click();
  await expect(page.getByText('Imported 2 stories: 1 new, 1 updated')).toBeVisible();
  expect(drafts(box)).toEqual([expect.stringContaining('renewed once'), expect.stringContaining('overdue')]);
});

test('dropped files can have their columns chosen, and an unreadable one stays out', async ({
  page,
  box,
}) => {
  const dialog = page.getByRole('dialog');
  await drop(page, { 'odd.csv': 'Thing,Notes\nExport,<b>As</b> PDF\nPrint,1 < 2', 'scan.pdf': '%PDF-1.7' });
  await expect(dialog.getByRole('alert')).toHaveText([/Choose the column/, /not plain text.*scan\.pdf/]);
  await expect(dialog.getByRole('button', { name: 'Nothing to import' })).toBeDisabled();
  await dialog.getByLabel('Title').selectOption({ label: 'Thing' });
  await dialog.getByLabel('Description').selectOption({ label: 'Notes' });
  await dialog.getByRole('button', { name: 'Import 2 stories' }).click();
  await expect(dialog).toBeHidden();
  expect(drafts(box)).toEqual(['**As** PDF', '1 < 2']);
});

test('pasted text can be divided another way, and going back keeps it', async ({ page, box }) => {
  const dialog = page.getByRole('dialog');
  const text = 'Dark mode\n<img src=x onerror=alert(1)>\nOpening hours';
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
  await expect(dialog.getByRole('region', { name: 'Draft' })).toContainText('<img src=x');
  await dialog.getByRole('button', { name: 'Back' }).click();
  await expect(dialog.getByLabel('Or paste stories')).toHaveValue(text);
  await dialog.getByRole('button', { name: 'Preview' }).click();
  await dialog.getByLabel('Divide into stories').selectOption('lines');
  await dialog.getByRole('button', { name: 'Import 3 stories' }).click();
  await expect(dialog).toBeHidden();
  expect(drafts(box)).toEqual(text.split('\n'));
});

test('an update shows its difference, names an absent column, and is counted as on its button', async ({
  page,
  box,
  open,
}) => {
  const sheet =
    'Key,Title,Description,Acceptance criteria\nK-1,Hold,Hold a seat.,For 10 minutes\nK-2,Pay,Pay for it.,By card';
  await box.call('backlog.import', { files: [{ name: 'seats.csv', base64: btoa(sheet) }] });
  await open();
  await page.getByRole('navigation').getByText('All stories').click();
  await drop(page, {
    'seats.csv': 'Key,Title,Acceptance criteria\nK-1,Hold a while,For 15 minutes\nK-2,Pay,By card',
  });
  const dialog = page.getByRole('dialog');
  await expect(dialog.locator('del')).toHaveText(['Title: Hold', 'For 10 minutes']);
  await expect(dialog.locator('ins')).toHaveText(['Title: Hold a while', 'For 15 minutes']);
  await expect(dialog.getByText('No column is read as “Description”')).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Import 1 story' }).click();
  await expect(page.getByText('Imported 1 story: 1 updated')).toBeVisible();
});

import path from 'node:path';
import { expect, expectAccessible, test } from '../support/app';
import { PRODUCT } from '../support/sandbox';

async function choose(page, name) {
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click();
  const [chooser] = await Promise.all([
    page.waitForEvent('filechooser'),
    page.getByRole('button', { name: 'Choose files…' }).click(),
  ]);
  await chooser.setFiles(path.join(PRODUCT, 'tests/fixtures/documents', name));
  return page.getByRole('dialog');
}

test('the preview of a specification shows what becomes of each section', async ({ page, open }) => {
  await open();
  const dialog = await choose(page, 'spec-kit.md');
  await expect(dialog.getByRole('status')).toHaveText('2 stories: 2 new');
  await dialog.getByText('What became of 9 sections').click();
  await expect(dialog).toContainText(/Edge Cases.*For each story/);
  await expectAccessible(page);
});

test('a bug has no fields for a value clause, until it is called a story', async ({ page, open, box }) => {
  await box.addStory({ title: 'The total doubles', kind: 'bug', draft: 'Going back doubles the total.' });
  await open();
  await page.getByText('The total doubles').first().click();
  await page.getByRole('tab', { name: 'Example map' }).click();
  const card = page.getByRole('article', { name: 'Story' });
  await expect(card).toContainText('Bug');
  await expect(card.getByRole('textbox')).toHaveCount(0);
  await page.getByRole('button', { name: 'Story actions' }).click();
  await page.getByRole('menuitem', { name: /tags, language/ }).click();
  await page.getByLabel('Kind').selectOption('');
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(card.getByRole('textbox')).toHaveCount(3);
});

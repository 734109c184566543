import { readFileSync } from 'node:fs';
import { expect, expectAccessible, test } from '../support/app';

test.use({ contents: 'example' });

async function download(page, click) {
  const [saved] = await Promise.all([page.waitForEvent('download'), click()]);
  return readFileSync(await saved.path(), 'utf8');
}

test('a story’s sheet prints on one page, with its gap marked', async ({ page, open, context }) => {
  await open();
  await page.getByRole('navigation').getByText('Retry a failed webhook delivery').click();
  await page.getByRole('button', { name: 'Story actions' }).click();
  const html = await download(page, () =>
    page.getByRole('menuitem', { name: 'Save a sheet to print' }).click(),
  );

  const sheet = await context.newPage();
  await sheet.setContent(html);
  await expect(sheet.locator('.unspecified')).toHaveText(['transient', 'No', 'Not specified']);
  const pdf = await sheet.pdf({ format: 'A4' });
  expect(pdf.toString('latin1').match(/\/Type\s*\/Page\b/g)).toHaveLength(1);
});

test('the report holds every story as text, names what it left out, and loads nothing', async ({
  page,
  box,
  open,
  context,
}) => {
  const title = '</title><script>alert(1)</script> & "more"';
  await box.addStory({ title, draft: '<img src="http://127.0.0.1:9/x">' });
  box.write('specs/stories/broken.yaml', '<<<<<<< HEAD\n');
  await open();
  const html = await download(page, () =>
    page.getByRole('button', { name: 'Save a report of all stories' }).click(),
  );

  const report = await context.newPage();
  await report.setContent(html);
  await expect(report.getByRole('article')).toHaveCount(6);
  await expect(report.getByRole('link', { name: title })).toBeVisible();
  await expect(report.getByText('Left out: specs/stories/broken.yaml:1')).toBeVisible();
  await expect(report.locator('script, link, [src]')).toHaveCount(0);
  await expectAccessible(report);
});

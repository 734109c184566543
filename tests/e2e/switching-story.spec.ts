import { expect, test } from '../support/app';
import { readyStory } from '../support/workspace';

const link = (page, name) => page.getByRole('navigation').getByRole('button', { name });
const title = (page) => page.getByRole('textbox', { name: 'Title', exact: true });
const retitle = (box) =>
  box.call('story.edit', { story: 'fines', edits: [{ type: 'details', title: 'Waive a fine' }] });

test.beforeEach(async ({ page, box, open }) => {
  await box.addStory({ id: 'loan', ...readyStory() });
  await box.addStory({ id: 'fines', title: 'Pay a fine', draft: 'As a member, I want to pay a fine' });
  await open();
  await link(page, 'Pay a fine').click();
  await expect(title(page)).toHaveValue('Pay a fine');
  await link(page, 'Renew a loan').click();
  await expect(title(page)).toHaveValue('Renew a loan');
});

/** Keeps core's answers to such requests from the page until `release`. `answered` is when core gives the first. */
async function holdAnswers(page, pattern) {
  let release, onAnswer;
  const released = new Promise((resolve) => (release = resolve));
  const answered = new Promise((resolve) => (onAnswer = resolve));
  await page.route(/./, async (route) => {
    if (!pattern.test(route.request().postData() ?? '')) return route.continue();
    const response = await route.fetch();
    onAnswer();
    await released;
    await route.fulfill({ response });
  });
  return { release, answered };
}

test('a story that changed since it was last open never shows as it was', async ({ page, box }) => {
  await retitle(box);
  await expect(link(page, 'Waive a fine')).toBeVisible();
  const { release } = await holdAnswers(page, /"story\.get".*"fines"/);
  await link(page, 'Waive a fine').click();
  await expect(link(page, 'Waive a fine')).toHaveAttribute('aria-current', 'page');
  await expect(title(page)).toBeHidden();
  release();
  await expect(title(page)).toHaveValue('Waive a fine');
});

test('a story that changes while it is being opened is read again', async ({ page, box }) => {
  const { release, answered } = await holdAnswers(page, /"story\.get".*"fines"/);
  await link(page, 'Pay a fine').click();
  await answered;
  await retitle(box);
  await expect(link(page, 'Waive a fine')).toBeVisible();
  release();
  await expect(title(page)).toHaveValue('Waive a fine');
});

test('nothing can be approved from an earlier visit’s preview', async ({ page }) => {
  const approve = page.getByRole('tabpanel').getByRole('button', { name: /^Approve/ });
  await page.getByRole('tab', { name: 'Approve' }).click();
  await expect(approve).toBeVisible();
  await page.getByRole('tab', { name: 'Draft' }).click();
  const { release, answered } = await holdAnswers(page, /"lock\.review"/);
  await page.getByRole('tab', { name: 'Approve' }).click();
  await answered;
  await expect(approve).toBeHidden();
  release();
  await expect(approve).toBeVisible();
});

test('stories open while the browser believes that it is offline', async ({ page }) => {
  await page.evaluate(() => dispatchEvent(new Event('offline')));
  await link(page, 'Pay a fine').click();
  await expect(title(page)).toHaveValue('Pay a fine');
});

import { expect, test } from '../support/app';
import { readyStory } from '../support/workspace';

const readsFines = (request) => /"story\.get".*"fines"/.test(request.postData() ?? '');
const link = (page, name) => page.getByRole('navigation').getByRole('button', { name });
const title = (page) => page.getByRole('textbox', { name: 'Title', exact: true });

test.beforeEach(async ({ page, box, open }) => {
  await box.addStory({ id: 'loan', ...readyStory() });
  await box.addStory({ id: 'fines', title: 'Pay a fine', draft: 'As a member, I want to pay a fine' });
  await open();
  await link(page, 'Renew a loan').click();
  await expect(title(page)).toHaveValue('Renew a loan');
  // Answered in one piece, so that the page has the whole story once it has a response.
  await page.route(/./, async (route) =>
    readsFines(route.request()) ? route.fulfill({ response: await route.fetch() }) : route.continue(),
  );
  const read = page.waitForResponse((response) => readsFines(response.request()));
  await link(page, 'Pay a fine').hover();
  await read;
});

/** Keeps further readings of the story from core, until the function that it returns is called. */
async function holdReadings(page) {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  await page.route(/./, async (route) => {
    if (readsFines(route.request())) await released;
    await route.continue();
  });
  return release;
}

test('the story under the pointer opens without waiting for core', async ({ page }) => {
  await holdReadings(page);
  await link(page, 'Pay a fine').click();
  await expect(title(page)).toHaveValue('Pay a fine');
});

test('a story that changed under the pointer never shows as it was', async ({ page, box }) => {
  await box.call('story.edit', { story: 'fines', edits: [{ type: 'details', title: 'Waive a fine' }] });
  await expect(link(page, 'Waive a fine')).toBeVisible();
  const release = await holdReadings(page);
  await link(page, 'Waive a fine').click();
  await expect(link(page, 'Waive a fine')).toHaveAttribute('aria-current', 'page');
  await expect(title(page)).toBeHidden();
  release();
  await expect(title(page)).toHaveValue('Waive a fine');
});

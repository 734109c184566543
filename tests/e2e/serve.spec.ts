import { expect, test } from '../support/app';

test('the page opens only with the token of this launch', async ({ page, open }) => {
  const { url } = await open();
  await page.reload();
  await expect(page).toHaveTitle(/Three Amigos/);

  await page.goto(new URL(url).origin);
  await expect(page.getByText('Open the whole link')).toBeVisible();
});

import { chatReply } from '../support/own-chat';
import { expect, test } from './desktop';

test('a request reaches the system’s clipboard, and a reply comes back from it', async ({ launch, box }) => {
  await box.addStory({ id: 'loan', title: 'Renew a loan', draft: 'Loans renew twice.' });
  const { app, page } = await launch();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await page.getByRole('button', { name: 'Use my own chat' }).click();
  await page.getByRole('button', { name: 'Copy the request' }).click();
  await expect(page.getByRole('button', { name: 'Copied' })).toBeVisible();
  const request = await app.evaluate(({ clipboard }) => clipboard.readText());
  expect(request).toContain('Loans renew twice.');

  const reply = chatReply(request, {
    ba: { says: 'One rule.', claims: [{ text: 'A loan can be renewed twice' }] },
  });
  await app.evaluate(({ clipboard }, text) => clipboard.writeText(text), reply);
  await page.getByLabel('Paste the chat’s whole reply').click();
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].webContents.paste());
  await page.getByRole('button', { name: 'Take in the reply' }).click();
  await expect(page.getByRole('article', { name: 'Claim: A loan can be renewed twice' })).toBeVisible();
});

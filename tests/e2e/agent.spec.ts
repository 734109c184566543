import { expect, test } from '../support/app';
import { agentOn, DRAFT, reviewFor } from '../support/mcp';

test('an agent’s draft, proposals and brief show while the page is open', async ({ page, open, box }) => {
  await open();
  const { client, use, read } = await agentOn(box, { built: true });
  try {
    await expect(page.getByRole('button', { name: 'Inbox' })).toBeVisible();
    const [, story] = /story (\w+)/.exec(await use('add_draft', { title: 'Reserve a book', draft: DRAFT }));
    await page.getByRole('navigation').getByRole('button', { name: 'Reserve a book' }).click();
    await page.getByRole('tab', { name: /map/i }).click();

    const reply = reviewFor(await read('get_review_request', { story }));
    await use('submit_review', { story, reply, model: 'small-model' });
    await expect(page.getByRole('article', { name: /^Scenario: A fourth reservation/ })).toBeVisible();
    await expect(page.getByText('small-model via robot').first()).toBeVisible();

    const question = 'May a child reserve a book?';
    await page.getByRole('tab', { name: 'Briefs' }).click();
    await use('raise_brief', { story, question, options: [{ text: 'Yes' }, { text: 'No' }] });
    await expect(page.getByRole('article', { name: `Brief: ${question}` })).toContainText('robot (agent)');
  } finally {
    await client.close();
  }
});

import { expect, expectAccessible, test as base } from '../support/app';
import { modelServer } from '../support/model-server';

const DRAFT =
  'As a library member, I want to renew a loan, so that I avoid a late fee.\n\n- A loan can be renewed twice.';
const RULE = { text: 'A loan can be renewed twice.', quote: 'A loan can be renewed twice.' };

const test = base.extend({
  server: async ({ box }, use) => {
    await box.addStory({ id: 'loan', draft: DRAFT });
    const server = await modelServer();
    await use(server);
    await server.close();
  },
});

const button = (within, name) => within.getByRole('button', { name, exact: true });

async function openStory(page) {
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  return page.getByRole('complementary', { name: 'Round table' });
}

async function choose(page, name) {
  await button(page, 'More ways to ask').click();
  await page.getByRole('menuitem', { name }).click();
}

test('with no key, the built-in rules review and say so', async ({ page, open, server }) => {
  await open();
  const panel = await openStory(page);
  await expect(panel).toContainText('Runs on built-in rules, with no model');
  await expectAccessible(page);
  await button(panel, 'Run the round table').click();
  await expect(panel.getByRole('article')).toHaveText([
    /Analyst.*built-in rules/,
    /Tester.*built-in rules/,
    /Technician.*built-in rules/,
  ]);
  await button(panel, 'Run the round table').click();
  await expect(panel).toContainText('Nothing new to raise');
  expect(server.requests).toEqual([]);
});

test('a round streams, is cancelled, fails, and resumes where it stopped', async ({ page, open, server }) => {
  server.script(
    { json: { says: 'One rule <b>is</b> stated.', claims: [RULE] } },
    { json: { says: `Trying the boundary first. ${'And more. '.repeat(20)}` }, fault: 'stall' },
    { status: 402, message: 'No credit' },
  );
  await open({ env: server.env });
  const panel = await openStory(page);
  await button(panel, 'Run the round table').click();
  await expect(panel.getByRole('article', { name: 'Tester' })).toContainText('Trying the boundary first.');
  await expect(panel.getByRole('status')).toHaveText('Tester, 2 of 3');
  await expectAccessible(page);
  await button(panel, 'Cancel').click();
  await expect(panel.getByRole('article')).toHaveText([
    /One rule <b>is<\/b> stated.Added 1 claim100 tokens in/,
  ]);

  await button(panel, 'Resume').click();
  await expect(panel.getByRole('alert')).toContainText(/The Tester could not answer.*add credit/);
  await expectAccessible(page);
  await button(panel, 'Resume').click();
  await expect(panel).toContainText('This story: 300 tokens in (90 cached), 60 out');
  expect(server.requests.map(({ seat }) => seat)).toEqual(['ba', 'tester', 'tester', 'tester', 'technician']);

  await button(panel, 'What was sent').first().click();
  await expect(page.getByRole('dialog')).toContainText(`${server.url}/v1/messages`);
  await expect(page.getByRole('dialog')).not.toContainText(server.key);
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await button(panel, 'Added 1 claim').click();
  await expect(page.getByRole('article', { name: `Claim: ${RULE.text}` })).toBeVisible();
});

test('one persona is asked alone, and a reply survives a failure', async ({ page, open, server }) => {
  server.script(
    { json: { says: 'What about suspended members?' } },
    { status: 403 },
    { json: { says: 'Then I have no more.' } },
  );
  await open({ env: server.env });
  const panel = await openStory(page);
  await choose(page, 'See what would be sent');
  await expect(page.getByRole('dialog').getByText(/^<draft>/)).toContainText(RULE.text);
  await page.keyboard.press('Escape');
  await choose(page, 'Look for blind spots');
  await button(panel, 'Reply to the Blind-spot review').click();
  await page.keyboard.type('They cannot borrow.');
  await page.keyboard.press('Enter');
  await expect(panel.getByRole('alert')).toBeVisible();
  await expect(panel.getByRole('textbox')).toHaveValue('They cannot borrow.');
  await button(panel, 'Try again').click();
  await expect(panel).toContainText(/They cannot borrow.*Then I have no more/);
  await expect(panel.getByRole('textbox')).toBeHidden();
  expect(server.requests.map(({ seat }) => seat)).toEqual(['blind-spot', 'blind-spot', 'blind-spot']);
});

test('a key is tested, and each persona gets its own model and effort', async ({
  page,
  open,
  server,
  box,
}) => {
  await open({ env: { ANTHROPIC_BASE_URL: server.url } });
  await button(await openStory(page), 'Add a model').click();
  const anthropic = page.getByRole('region', { name: 'Anthropic' });
  await expect(anthropic).toContainText('held in memory');
  await anthropic.getByLabel('API key').fill('sk-wrong');
  await page.keyboard.press('Enter');
  await expect(anthropic.getByRole('alert')).toContainText('did not accept the API key');
  await anthropic.getByLabel('API key').fill(server.key);
  await button(anthropic, 'Save and test').click();
  await expect(anthropic.getByRole('status')).toHaveText('Connected: 3 models');
  await expect(anthropic.getByLabel('API key')).toHaveValue('');

  await page.getByLabel('Address').fill(server.endpoint);
  await page.keyboard.press('Enter');
  await page.getByLabel('Model for Technician').selectOption({ label: 'local-model' });
  await expect(page.getByLabel('Effort for Technician')).toBeVisible();
  await page.getByLabel('Model for Tester').selectOption({ label: 'Claude Opus 5.6' });
  await page.getByLabel('Effort for Tester').selectOption('high');
  await expect
    .poll(async () => (await box.call('personas.status', {})).settings.seats.tester.effort)
    .toBe('high');
  await expectAccessible(page);

  await button(page, 'All stories').click();
  const panel = await openStory(page);
  await button(panel, 'Run the round table').click();
  await expect(panel).toContainText('This story: 300 tokens');
  expect(server.requests.map(({ body }) => [body.model, body.output_config?.effort])).toEqual([
    ['claude-sonnet-5-6', undefined],
    ['claude-opus-5-6', 'high'],
    ['local-model', undefined],
  ]);
});

test('many stories are refined in one go, cancelled and resumed', async ({ page, open, server, box }) => {
  await box.addStory({ draft: 'As a clerk, I want to waive a fee, so that members stay.' });
  server.script({ json: { claims: [{ text: 'A rule' }] } }, {}, {}, {}, { fault: 'stall' });
  await open({ env: server.env });
  for (const title of ['Waive a fee', 'Renew a loan'])
    await page.getByRole('checkbox', { name: title }).check();
  await button(page, 'Refine 2').click();
  const dialog = page.getByRole('dialog');
  await button(dialog, 'Start').click();
  await expect(dialog.getByRole('listitem')).toHaveText([/1 claim/, /Tester…/]);
  await expect.poll(() => server.requests.length).toBe(5);
  await expectAccessible(page);
  await button(dialog, 'Cancel').click();
  await button(dialog, 'Resume').click();
  await expect(dialog.getByRole('status')).toHaveText('2 of 2 refined');
  expect(server.requests.slice(3).map(({ seat }) => seat)).toEqual(['ba', 'tester', 'tester', 'technician']);
  await button(dialog, 'Done').click();
  await expect(dialog).toBeHidden();
});

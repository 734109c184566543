import { expect, expectAccessible, test } from '../support/app';
import { modelServer } from '../support/model-server';
import { chatReply } from '../support/own-chat';
import { button, confirm } from './lock-steps';

const DRAFT =
  'As a library member, I want to renew a loan, so that I avoid a late fee.\n\nloans renew twice obviously.';
const CLAIM = 'A loan can be renewed twice';
const THIRD =
  'Scenario: A third renewal\n  Given a loan renewed 2 times\n  When the member renews it\n  Then the member sees "Limit reached"';
const RESERVED =
  'Scenario: A reserved book\n  Given a loan of a reserved book\n  When the member renews it\n  Then the member sees "Reserved by another member"';
const QUESTION = {
  text: 'Can a reserved book be renewed?',
  topic: 'reserved',
  cost: 'high',
  options: [{ text: 'It can' }, { text: 'It cannot' }],
  recommended: 2,
  reason: 'Somebody is waiting for it.',
};
const FIRST_ROUND = {
  ba: {
    says: 'One rule, and one gap.',
    claims: [{ label: 'c1', text: CLAIM, quote: 'loans renew twice obviously.' }],
    questions: [QUESTION],
  },
  tester: { says: 'The boundary.', scenarios: [{ claim: 'c1', gherkin: THIRD }] },
  technician: { says: 'Nothing to add.' },
};

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const card = (page, name) => page.getByRole('article', { name });

async function copy(page, what = 'request') {
  await button(page, `Copy the ${what}`).click();
  await expect(button(page, 'Copied')).toBeVisible();
  return page.evaluate(() => navigator.clipboard.readText());
}

async function paste(page, text) {
  await page.evaluate((reply) => navigator.clipboard.writeText(reply), text);
  await page.getByLabel('Paste the chat’s whole reply').click();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+v');
  await button(page, 'Take in the reply').click();
}

test('a story goes from draft to locked file by copy and paste alone', async ({ page, open, box }) => {
  await open();
  await button(page, 'Write a story').click();
  await page.getByRole('textbox', { name: 'Draft' }).fill(DRAFT);
  const ways = page.getByRole('region', { name: 'Who plays them?' });
  for (const [name, line] of [
    ['Use my own chat', /sees the story/],
    ['Enter a key', /bills you/],
    ['Use the built-in rules', /miss most gaps/],
  ])
    await expect(button(ways, name)).toHaveAccessibleDescription(line);
  await button(ways, 'Use my own chat').click();
  const request = await copy(page);
  expect(request).toContain('loans renew twice obviously.');
  await expectAccessible(page);
  await page.getByLabel('Who answered?').fill('Company chat');
  await paste(page, chatReply(request, FIRST_ROUND));
  await expect(page.getByRole('dialog')).toBeHidden();
  await expect(card(page, `Claim: ${CLAIM}`)).toContainText('Business Analyst · Company chat');
  await button(page, 'Accept with 1 example').click();

  const question = card(page, /^Question:/);
  await button(question, 'More').click();
  await page.getByRole('menuitem', { name: 'Ask why' }).click();
  await paste(page, chatReply(await copy(page), { ba: { says: 'Two members would want one book.' } }));
  await expect(question).toContainText('Business Analyst (Company chat): Two members would want one book.');
  await question.getByRole('button', { name: /^It cannot Recommended/ }).click();

  await expect(page.getByText('Runs on Company chat, by copy and paste')).toBeVisible();
  await button(page, 'Run the round table').click();
  const second = await copy(page);
  const [, decision] = /(\w+)\W+Can a reserved book be renewed\?/.exec(second);
  const scenario = { decision, gherkin: RESERVED.replace('\n  Then', '\n  Then\n  Than') };
  await paste(
    page,
    chatReply(second, { tester: { says: 'Your answer, as an example.', scenarios: [scenario] } }),
  );
  const followUp = await copy(page, 'follow-up');
  await expectAccessible(page);
  await paste(
    page,
    chatReply(followUp, { repairs: [{ id: /Id (\w+)/.exec(followUp)[1], gherkin: RESERVED }] }),
  );
  await button(card(page, 'Scenario: A reserved book'), 'Accept').click();

  await page.getByRole('tab', { name: 'Approve' }).click();
  await button(page, 'Approve…').click();
  await confirm(page, 'Approve');
  await button(page, 'Export').click();
  await expect(page.getByText('2 scenarios locked')).toBeVisible();
  const feature = box.read('features/renew-a-loan.feature');
  for (const words of [
    `Rule: ${CLAIM}`,
    '"Limit reached"',
    'Then the member sees "Reserved by another member"',
  ])
    expect(feature).toContain(words);
  expect(feature).not.toContain('obviously');
  expect(await box.json(['verify'])).toMatchObject({ ok: true, scenarios: 2 });
});

test('a reply that cannot be used changes nothing, and nothing pasted is lost', async ({
  page,
  open,
  box,
}) => {
  await box.addStory({ id: 'loan', draft: DRAFT });
  const before = box.read('specs/stories/loan.yaml');
  await open();
  await page.getByRole('main').getByText('Renew a loan', { exact: true }).click();
  await button(page, 'Use my own chat').click();
  const reply = chatReply(await copy(page), FIRST_ROUND);
  await paste(page, reply.slice(0, 300));
  await expect(page.getByRole('alert')).toContainText('cut off');
  await button(page, 'Copy that').click();
  await expect
    .poll(() => page.evaluate(() => navigator.clipboard.readText()))
    .toMatch(/^Your answer was cut off/);
  await expectAccessible(page);
  expect(box.read('specs/stories/loan.yaml')).toBe(before);

  await page.getByLabel('Who answered?').fill('My own chat');
  await page.keyboard.press('Escape');
  await page.reload();
  await button(page, 'A pasted reply is not taken in yet').click();
  await expect(page.getByLabel('Who answered?')).toHaveValue('My own chat');
  await expect(page.getByLabel('Paste the chat’s whole reply')).toHaveValue(reply.slice(0, 300));
  await paste(page, reply);
  await expect(card(page, `Claim: ${CLAIM}`)).toContainText('own chat');

  await button(page, 'Run the round table').click();
  await expect(page.getByRole('dialog')).toContainText('Nobody has anything to do');
  await paste(page, reply);
  await expect(page.getByText('That reply was taken in before.')).toBeVisible();
  await expect(card(page, /^Claim:/)).toHaveCount(1);
});

test('Settings names no model when none will run', async ({ page, open, box }) => {
  const server = await modelServer();
  await box.call('personas.configure', { endpoint: server.endpoint, chat: 'Company chat' });
  await open();
  await page.getByRole('navigation').getByRole('button', { name: 'Settings' }).click();
  await page.getByRole('tab', { name: 'Models' }).click();
  await expect(page.getByLabel('Model for Everyone')).toHaveText('No model: Company chatlocal-model');
  await page.getByLabel('Its name').fill('');
  await page.keyboard.press('Enter');
  await expect(page.getByLabel('Model for Everyone')).toContainText('No model: built-in rules');
  await expect(page.getByRole('tabpanel')).not.toContainText('claude-');
  await expectAccessible(page);
  await server.close();
});

import { readStories, updateStory } from '../../core/story/story-store';
import { OPTIONS, QUESTION } from '../briefs/loans';
import { expect, expectAccessible, test } from '../support/app';
import { FILE } from '../support/lock';
import { closeStandIns, EMAIL, PEOPLE, standIn, webPage } from '../support/trackers/stand-in';
import { item, readyStory } from '../support/workspace';
import { button, confirm, heading } from './lock-steps';

test.afterEach(closeStandIns);

const { token } = PEOPLE.owner;
const DESCRIPTION = `As a library member, I want to renew a loan online, so that I avoid a late fee.

{noformat}
Scenario: A first renewal
  Given a loan that is due tomorrow
  When the member renews the loan
  Then the due date moves by 14 days
{noformat}`;

const nav = (page, name) => page.getByRole('navigation').getByRole('button', { name }).click();
const tab = (page, name) => page.getByRole('tab', { name }).click();

async function paste(page, text) {
  await nav(page, 'All stories');
  await heading(page, 'Stories').first().waitFor();
  await page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', text);
    document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
  }, text);
}

test('a ticket’s link becomes a locked story, and the ticket gets one comment', async ({
  page,
  box,
  open,
}) => {
  const tracker = await standIn('jira-cloud');
  const ticket = tracker.add({ title: 'Renew a loan', description: DESCRIPTION });
  tracker.comment(ticket, PEOPLE.teammate, 'The desk does this by hand today.');
  const [dialog, panel] = [page.getByRole('dialog'), page.getByRole('region', { name: 'Ticket' })];
  const answers = [];
  page.on('response', (response) => answers.push(response.text().catch(() => '')));
  await open();

  await paste(page, tracker.linkOf(ticket));
  await button(dialog, 'Connect a tracker').click();
  await expect(page.getByLabel('Address', { exact: true })).toHaveValue(tracker.linkOf(ticket));
  await page.getByRole('combobox', { name: 'Tracker' }).selectOption('jira-cloud');
  await page.getByLabel('Email address').fill(EMAIL);
  await page.getByLabel('Token').fill('expired');
  await button(page, 'Test and save').click();
  await expect(page.getByRole('alert')).toContainText('did not accept the token');
  await expectAccessible(page);
  await page.getByLabel('Token').fill(token);
  await button(page, 'Test and save').click();
  await expect(page.getByText('Connected as Olivia')).toBeVisible();
  await expect(page.getByLabel('Token')).toHaveValue('');

  tracker.fail(webPage(200), { times: 1 });
  await paste(page, tracker.linkOf(ticket));
  await expect(dialog.getByRole('alert')).toContainText('A proxy');
  await expectAccessible(page);
  await button(dialog, 'Preview').click();
  await expect(button(dialog, 'Import 1 story')).toBeEnabled();
  await button(dialog, 'Import 1 story').click();
  await expect(page.getByRole('textbox', { name: 'Draft' })).toHaveText(/due date moves/);
  await expect(page.getByText('Ticket comments.md').first()).toBeVisible();

  await button(page, 'Run the round table').click();
  await expect(button(page, 'Reply to the Technician')).toBeVisible();
  await tab(page, 'Approve');
  await expect(panel).toBeHidden();
  await button(page, 'Approve…').click();
  await confirm(page, 'Approve');
  await button(panel, 'Preview the comment…').click();
  await expect(dialog.getByRole('region', { name: 'The comment' })).toContainText('Not locked yet');
  expect(ticket.comments).toHaveLength(1);
  await confirm(page, 'Post the comment');
  await expect(panel).toContainText('The comment on SHOP-1 is up to date.');

  await button(page, 'Export').click();
  await expect(heading(page, '1 scenario locked')).toBeVisible();
  await expect(panel).toContainText('is out of date');
  await expectAccessible(page);
  await button(panel, 'Preview the update…').click();
  await expect(button(dialog, 'Update the comment')).toBeEnabled();
  await confirm(page, 'Update the comment');
  await expect(panel).toContainText('is up to date');

  expect(box.read(FILE)).toContain('Then the due date moves by 14 days');
  expect(await box.call('lock.verify', {})).toMatchObject({ ok: true, scenarios: 1 });
  expect(ticket.comments).toHaveLength(2);
  expect(ticket.comments[1].body).toMatch(
    /Locked in features\/renew-a-loan.feature[^]*due date moves by 14 days/,
  );
  await page.close();
  expect((await Promise.all(answers)).join()).not.toContain(token);
});

test('a brief is asked on the ticket, and a person confirms the reply', async ({ page, box, open }) => {
  const tracker = await standIn('github');
  const { title, draft, ...ready } = readyStory();
  const ticket = tracker.add({ title, description: draft });
  await box.call('trackers.connect', tracker.connection());
  await open({ env: { AMIGOS_TOKEN_GITHUB: token } });
  const [dialog, panel] = [page.getByRole('dialog'), page.getByRole('region', { name: 'Ticket' })];
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click();
  await button(dialog, 'Pull from a tracker…').click();
  await dialog.getByLabel('Links, keys or search filters').fill('is:open');
  await page.keyboard.press('Escape');
  await page
    .getByRole('button', { name: /^Import/ })
    .first()
    .click();
  await button(dialog, 'Pull from a tracker…').click();
  await expect(dialog.getByLabel('Links, keys or search filters')).toHaveValue('is:open');
  await button(dialog, 'Preview').click();
  await button(dialog, 'Import 1 story').click();
  await expect(dialog).toBeHidden();

  const [{ id: story }] = readStories(box.workspace).stories;
  const questions = [item({ id: 'reserved', text: QUESTION, options: OPTIONS })];
  await updateStory(box.workspace, story, (stored) => void Object.assign(stored, ready, { questions }));
  const { id: brief } = await box.call('briefs.raise', { story, about: 'reserved' });
  await tab(page, 'Briefs');
  await button(panel, 'Ask on the ticket…').click();
  await dialog.getByLabel('Who should answer?').fill('Legal');
  await expect(heading(dialog, /^Question for Legal/)).toBeVisible();
  await confirm(page, 'Post the comment');
  await expect(panel).toContainText('No comment since');

  tracker.comment(ticket, PEOPLE.lawyer, '1\nThe <b>other</b> member has a right to it.');
  await button(panel, 'Check for replies').click();
  await expect(panel).toContainText('The <b>other</b> member');
  await button(panel, 'Use as the answer').click();
  await expectAccessible(page);
  expect((await box.call('briefs.get', { brief })).status).toBe('open');
  await button(page, 'Answer').click();
  await expect(page.getByText(/^Answer recorded/)).toBeVisible();
  expect((await box.call('briefs.get', { brief })).answers).toMatchObject([
    { option: 1, by: 'owner', why: expect.stringContaining('Lena replied on GH-1') },
  ]);
});

test('a comment that was cut off is tried again from its dialog', async ({ page, box, open }) => {
  const tracker = await standIn('github');
  const { title, draft, ...ready } = readyStory();
  const ticket = tracker.add({ title, description: draft });
  await box.call('trackers.connect', tracker.connection());
  await open({ env: { AMIGOS_TOKEN_GITHUB: token } });
  const dialog = page.getByRole('dialog');
  await paste(page, tracker.linkOf(ticket));
  await button(dialog, 'Import 1 story').click();
  await expect(dialog).toBeHidden();
  const [{ id: story }] = readStories(box.workspace).stories;
  await updateStory(box.workspace, story, (stored) => void Object.assign(stored, ready));
  await box.call('lock.approve', { story });
  await tab(page, 'Approve');
  await button(page, 'Preview the comment…').click();
  await expect(button(dialog, 'Post the comment')).toBeEnabled();

  let isDown = false;
  tracker.fail(webPage(200), { when: () => isDown });
  const cutOff = (serve) => (serve(), (isDown = true), { drop: 'at once' });
  tracker.fail(cutOff, { when: ({ method }) => method === 'POST', times: 1 });
  await button(dialog, 'Post the comment').click();
  await expect(dialog.getByRole('alert')).toContainText('not confirmed');
  await expect(button(dialog, 'Try again')).toBeVisible();
  isDown = false;
  await button(dialog, 'Try again').click();
  await expect(dialog).toContainText('The comment is on GH-1 after all.');
  expect(ticket.comments).toHaveLength(1);
});

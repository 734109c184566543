import { expect, expectAccessible, test } from '../support/app';
import { busyTeam, HOLD, LOAN } from '../support/busy-team';
import { modelServer } from '../support/model-server';
import { busyStory, button, card, choose, goTo, startMeeting, typeAndComeBack } from '../support/slips';
import { closeStandIns } from '../support/trackers/stand-in';
import { item, readyStory } from '../support/workspace';

test.afterEach(closeStandIns);

const press = (name) => (page) => button(page, name).first().click();
const fromMenu = (menu, name) => (page) => choose(page, button(page, menu).first(), name);
const inCard = (name, label) => async (page) => {
  await expect(card(page, name)).toBeVisible();
  if (await card(page, name).getByRole('textbox').isHidden()) await button(card(page, name), label).click();
};
const nothing = () => undefined;

/** Where each form is, how it opens, a field of it, and what discards it. */
const FORMS = [
  [[LOAN, 'Example map'], inCard('Question: Online?', 'In my words'), /answer/i, 'Cancel'],
  [[LOAN, 'Example map'], fromMenu('Add', 'Question'), 'Question', 'Cancel'],
  [[LOAN, 'Example map'], fromMenu('Add', 'Scenario'), 'Scenario', 'Cancel'],
  [[LOAN, 'Example map'], fromMenu('Story actions', 'Folder, tags'), 'Folder', 'Discard'],
  [['Smoke test', 'Example map'], press('Dismiss step-as-description'), 'Why is it fine as it is?', 'Cancel'],
  [[LOAN, 'Tables'], fromMenu('More for Fee', 'Name, wording'), 'Name', 'Discard'],
  [[LOAN, 'Tables'], press('New table'), 'What is decided?', 'Cancel'],
  [[LOAN, 'Tables'], press('Table from claims'), 'What is decided?', 'Discard'],
  [[LOAN, 'Tables'], press('Add outcome'), 'Answers to offer', 'Cancel'],
  [[LOAN, 'Tables'], press('It depends'), 'Condition', 'Cancel'],
  [[LOAN, 'Tables'], press('Impossible'), 'Why can this never happen?', 'Cancel'],
  [[LOAN, 'Briefs'], press('New brief'), 'Question', 'Cancel'],
  [[LOAN, 'Approve'], press('Defer and approve…'), 'Why can these wait?', 'Cancel'],
  [['Inbox'], nothing, 'Why'],
  [['All stories'], press('Import'), /paste/i, 'Cancel'],
  [['Settings', 'Approval and export'], nothing, 'Tags that developers may add', 'Discard'],
  [['Settings', 'Sources'], nothing, 'File, folder or pattern'],
  [['Settings', 'Trackers'], nothing, 'Address', 'Discard'],
  [['Settings', 'Models'], nothing, 'Workspace id, if the key needs one', 'Discard'],
  [['Settings', 'Models'], nothing, 'Address', 'Discard'],
];

const share = (page) => page.getByRole('button', { name: /^Share your work/ }).click();
const ownWords = inCard('Question: May a reserved book', 'In my words');

const TEAM_FORMS = [
  [[LOAN, 'Decide'], ownWords, /answer/i, 'Cancel'],
  [[LOAN, 'Decide'], press('Start a meeting'), 'Who is present?', 'Cancel'],
  [['Member perks', 'Decide'], press('They decide different things…'), 'Name in this story', 'Cancel'],
  [[HOLD, 'Briefs'], press('Ask on the ticket…'), 'Who should answer? (optional)', 'Cancel'],
  [['Rules'], nothing, 'Notice', 'Clear'],
  [['Rules', 'Vocabulary'], press('Other name for Tier'), 'Other name', 'Cancel'],
  [['Inbox'], share, 'What changed'],
];
const MEETING_FORMS = [
  [[], ownWords, /answer/i, 'Cancel'],
  [[], nothing, 'New rule'],
  [[], press('Park it'), 'Question', 'Cancel'],
  [[], press('Change who is present'), 'Who is present?', 'Cancel'],
];

const textOf = (field) => field.evaluate((element) => element.value ?? element.textContent);

async function expectKept(page, forms) {
  const eachForm = async (visit) => {
    for (const [at, [place, show, name, discard]] of forms.entries()) {
      await test.step(`${place.join(', ')}: ${name}`, async () => {
        if (place.join() !== (forms[at - 1]?.[0].join() ?? '')) await goTo(page, ...place);
        await show(page);
        const named = (role) => page.getByRole(role, { name, exact: true });
        await visit({ field: named('textbox').or(named('combobox')), words: `kept${at}`, discard, show });
        await page.keyboard.press('Escape');
        await expect(page.getByRole('dialog')).toBeHidden();
      });
    }
  };
  await eachForm(({ field, words }) => field.fill(words));
  await page.reload();
  await eachForm(async ({ field, words, discard, show }) => {
    await expect.poll(() => textOf(field)).toBe(words);
    await expect(button(page, 'Discard').and(page.locator(':focus'))).toBeHidden();
    if (!discard) return;
    await button(page, discard).first().click();
    if (discard === 'Cancel') await show(page);
    await expect.poll(() => textOf(field)).not.toContain(words);
  });
}

test('what is typed in any form outlives Escape, another screen and a reload, until it is discarded', async ({
  page,
  box,
  open,
}) => {
  const story = busyStory();
  await box.addStory({ ...story, tables: story.tables.slice(0, 1), outOfScope: [] });
  await box.call('briefs.raise', { story: 'loan', about: story.questions[2].id });
  const gherkin = 'Scenario: Smoke\n  given time, it grows\n  When Ann renews\n  Then it is due in 14 days';
  await box.addStory({ ...readyStory(), title: 'Smoke test', claims: [], scenarios: [item({ gherkin })] });
  await open();
  await expectKept(page, FORMS);
});

test('so does what is typed while deciding, in the rules, for a ticket, to share and in a meeting', async ({
  page,
  box,
  open,
}) => {
  await open(await busyTeam(box));
  await expectKept(page, TEAM_FORMS);
  await share(page);
  await page.getByLabel('On a new branch').check();
  await typeAndComeBack(page, { 'Name of the new branch': 'fees' }, () => share(page));
  await page.keyboard.press('Escape');
  await startMeeting(page, LOAN);
  await expectKept(page, MEETING_FORMS);
});

test('a card says that it holds unsaved typing', async ({ page, box, open }) => {
  await box.addStory(busyStory());
  await open();
  await goTo(page, LOAN, 'Example map');
  const question = card(page, 'Question: Online?');
  await button(question, 'In my words').click();
  await page.keyboard.type('Only at the desk');
  await page.keyboard.press('Escape');
  await expect(question.getByRole('textbox')).toBeHidden();
  await expect(question.getByText('Unsaved typing')).toBeVisible();
  await expect(page.getByText('Unsaved typing')).toHaveCount(1);
  await page.screenshot({ path: test.info().outputPath('unsaved.png') });
  await page.keyboard.press('e');
  await button(question, 'Cancel').click();
  await expect(page.getByText('Unsaved typing')).toBeHidden();
});

test('a field with no buttons is still being edited after a reload, and Escape is its Cancel', async ({
  page,
  box,
  open,
}) => {
  await box.addStory(busyStory());
  await open();
  for (const [place, name, saved] of [
    [[LOAN, 'Decide'], 'Title', async () => (await box.call('story.get', { story: 'loan' })).title],
    [['Settings'], 'Name', async () => (await box.call('workspace.state', {})).profile.name],
    [['Settings', 'Models'], 'Its name', async () => (await box.call('personas.status', {})).settings.chat],
  ]) {
    await test.step(name, async () => {
      await goTo(page, ...place);
      const field = page.getByRole('textbox', { name, exact: true });
      await field.fill('Kept');
      await page.reload();
      await expect(field).toHaveValue('Kept');
      await expect(field).toBeFocused();
      await page.keyboard.press('Enter');
      await expect.poll(saved).toBe('Kept');
      await field.fill('Dropped');
      await page.keyboard.press('Escape');
      await expect(field).toHaveValue('Kept');
    });
  }
});

test('a form says that its text is unsaved, and forgets it once it is saved', async ({ page, box, open }) => {
  await box.addStory(busyStory());
  await open();
  await goTo(page, LOAN, 'Tables');
  await button(page, 'New table').click();
  await page.keyboard.type('Reminder');
  await page.keyboard.press('Tab');
  await page.keyboard.type('Overdue');
  await page.keyboard.press('Escape');
  await expect(button(page, 'New table')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toContainText('You typed this earlier. It is not saved yet.');
  await expect(page.getByLabel('What is decided?')).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'New table').click();
  await expect(page.getByLabel('What is decided?')).toHaveValue('');
  const { story } = await box.call('story.get', { story: 'loan' });
  expect(story.tables.map(({ name }) => name)).toEqual(['Fee', 'Fine', 'Reminder']);
});

test('the keys straight after N go into the new draft', async ({ page, box, open }) => {
  await box.addStory(busyStory());
  await open();
  await goTo(page, LOAN, 'Example map');
  await expect(card(page, 'Magazines')).toBeVisible();
  let release;
  const held = new Promise((resolve) => (release = resolve));
  await page.route('**/api/call', (route) => held.then(() => route.continue()));
  await page.keyboard.type('nAs a jx');
  await page.keyboard.press('Backspace');
  await page.keyboard.type('unior\nné');
  release();
  await expect(page.getByRole('textbox', { name: 'Draft' })).toBeFocused();
  await page.keyboard.type('e here');
  const drafts = async () => {
    const { stories } = await box.call('story.list', {});
    const others = stories.filter(({ id }) => id !== 'loan');
    return Promise.all(
      others.map(async ({ id }) => (await box.call('story.get', { story: id })).story.draft),
    );
  };
  await expect.poll(drafts).toEqual(['As a junior\nnée here']);
});

test('a reply outlives a reload, and Try again sends it as it reads now', async ({ page, box, open }) => {
  await box.addStory(busyStory());
  await box.call('personas.refine', { story: 'loan', seats: ['ba'], offline: true });
  const server = await modelServer();
  server.script({ status: 402, message: 'No credit' }, { json: { says: 'Three it is.' } });
  await open({ env: server.env });
  await goTo(page, LOAN, 'Example map');
  await page.getByRole('button', { name: /^Reply/ }).click();
  const reply = page.getByRole('textbox', { name: /Your reply/ });
  await reply.fill('It is twice');
  await page.reload();
  await expect(reply).toHaveValue('It is twice');
  await reply.press('Enter');
  await expect(button(page, 'Try again')).toBeVisible();
  await reply.fill('It is three times');
  await button(page, 'Try again').click();
  await expect(page.getByText('Three it is.')).toBeVisible();
  await expect(button(page, 'Run the round table')).toBeVisible();
  const { story } = await box.call('story.get', { story: 'loan' });
  expect(story.conversation.at(-1).prompt).toBe('It is three times');
  await server.close();
});

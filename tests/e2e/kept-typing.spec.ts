import { expect, expectAccessible, test } from '../support/app';
import { modelServer } from '../support/model-server';
import { busyStory, button, card, choose, goTo } from '../support/slips';

const LOAN = 'Renew a loan';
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

const textOf = (field) => field.evaluate((element) => element.value ?? element.textContent);

test('what is typed in any form outlives Escape, another screen and a reload, until it is discarded', async ({
  page,
  box,
  open,
}) => {
  const story = busyStory();
  await box.addStory({ ...story, tables: story.tables.slice(0, 1), outOfScope: [] });
  await box.call('briefs.raise', { story: 'loan', about: story.questions[2].id });
  await open();
  const eachForm = async (visit) => {
    for (const [at, [place, show, name, discard]] of FORMS.entries()) {
      await test.step(`${place.join(', ')}: ${name}`, async () => {
        if (place.join() !== FORMS[at - 1]?.[0].join()) await goTo(page, ...place);
        await show(page);
        const field = page.getByRole('textbox', { name, exact: true });
        await visit({ field, words: `kept${at}`, discard, show });
        await page.keyboard.press('Escape');
        // The scenario editor asks before it closes.
        if (name === 'Scenario') await page.reload();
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

import { expect, test } from '../support/app';
import { modelServer } from '../support/model-server';
import { busyStory, button, card, choose, goTo, SLIPS, toast } from '../support/slips';

const LOAN = 'Renew a loan';
const count = (list, is) => list.filter(is).length;

/** Each gets to a control, which must add exactly one to its count. `shown` is true once the page has moved on. */
const ACTS = [
  {
    name: 'answering a question',
    tab: 'Example map',
    control: (page) => card(page, 'Question: Online?').getByRole('button', { name: 'Yes' }),
    key: '1',
    shown: (page) => expect(card(page, 'Question: Online?')).toBeHidden(),
    counted: ({ questions }) => count(questions, ({ resolution }) => resolution),
  },
  {
    name: 'rejecting a proposal',
    control: (page) => button(card(page, 'Magazines'), 'Reject'),
    key: 'r',
    shown: (page) => expect(card(page, 'Magazines')).toBeHidden(),
    counted: ({ outOfScope }) => count(outOfScope, ({ state }) => state === 'rejected'),
  },
  {
    name: 'adding a claim',
    async prepare(page) {
      await choose(page, button(page, 'Add'), 'Claim');
      await page.getByRole('textbox', { name: 'Claim' }).fill('A guest cannot renew');
    },
    control: (page) => button(page.getByRole('dialog'), 'Add'),
    counted: ({ claims }) => claims.length,
  },
  {
    name: 'deciding a column',
    tab: 'Tables',
    control: (page) => button(card(page, 'Not specified'), 'free'),
    shown: (page) => expect(card(page, 'Not specified')).toContainText('1 of 2'),
    counted: ({ tables }) => tables[0].rules.length,
  },
  {
    name: 'settling a conflict',
    control: (page) => card(page, 'Conflict').locator('.conflict-side').first(),
    shown: (page) => expect(card(page, 'Conflict')).toContainText('1 of 2'),
    counted: ({ tables }) => count(tables[1].rules, ({ when }) => !/^\d+-\d+$/.test(when[0])),
  },
  {
    name: 'creating a table',
    async prepare(page) {
      await button(page, 'New table').click();
      await page.getByLabel('What is decided?').fill('Reminder');
      await page.getByLabel('Condition', { exact: true }).fill('Overdue');
    },
    control: (page) => button(page, 'Create table'),
    counted: ({ tables }) => tables.length,
  },
  {
    name: 'undoing',
    control: (page) => button(page, 'Undo last edit'),
    shown: (page) => expect(toast(page)).toContainText('Undid the adding of “Reminder”'),
    counted: ({ tables }) =>
      -tables.length - count(tables[1].rules, ({ when }) => !/^\d+-\d+$/.test(when[0])),
  },
];

for (const [slip, make] of Object.entries(SLIPS)) {
  test(`${slip} acts once in a story`, async ({ page, box, open }) => {
    await box.addStory(busyStory());
    await open();
    await goTo(page, LOAN);
    const saved = async () => (await box.call('story.get', { story: 'loan' })).story;
    for (const { name, tab, prepare, control, key, shown, counted } of ACTS) {
      await test.step(name, async () => {
        if (tab) await page.getByRole('tab', { name: tab }).click();
        await prepare?.(page);
        const before = counted(await saved());
        await make(page, control(page), () => shown?.(page), key);
        await expect(page.getByRole('dialog')).toBeHidden();
        // Saves go in order, so a second one would be on disk before this is.
        await page.getByRole('textbox', { name: 'Title' }).fill(`${LOAN} ${name}`);
        await page.keyboard.press('Enter');
        await expect.poll(async () => (await saved()).title).toContain(name);
        expect(counted(await saved())).toBe(before + 1);
        await page.keyboard.press('ControlOrMeta+z');
        await expect(toast(page)).toContainText('Undid the change of title');
      });
    }
  });

  test(`${slip} acts once in the backlog`, async ({ page, box, open }) => {
    await box.addStory(busyStory());
    const server = await modelServer();
    server.script({ json: { says: 'A first thought. '.repeat(20) }, fault: 'stall' });
    await open({ env: server.env });
    await page.getByRole('list', { name: 'Stories' }).getByRole('checkbox').check();
    await button(page, 'Refine 1').click();
    await make(page, button(page, 'Start'), () => expect.poll(() => server.requests.length).toBe(1));
    await button(page, 'Cancel').click();
    await expect(button(page, 'Resume')).toBeVisible();
    await page.keyboard.press('Escape');
    await server.close();

    const draft = page.getByRole('textbox', { name: 'Draft' });
    await make(page, button(page, 'Write a story'), () => expect(draft).toBeFocused(), 'n');
    await page.keyboard.type('As a member');
    const drafts = async () =>
      (await box.call('story.list', {})).stories.map(({ words }) => words.split('\n').at(-1));
    await expect.poll(drafts).toContain('as a member');
    expect(await drafts()).toHaveLength(2);
  });
}

test('quick work that is meant is all done', async ({ page, box, open }) => {
  await box.addStory(busyStory());
  await open();
  await goTo(page, LOAN, 'Example map');
  await button(card(page, 'Magazines'), 'Accept').click();
  await button(card(page, 'Films'), 'Accept').click();
  await expect
    .poll(async () =>
      (await box.call('story.get', { story: 'loan' })).story.outOfScope.map(({ state }) => state),
    )
    .toEqual(['accepted', 'accepted', 'proposed']);

  await button(card(page, 'Question: Online?'), 'In my words').click();
  const answer = card(page, 'Question: Online?').getByRole('textbox');
  await page.keyboard.type('only members');
  for (let times = 0; times < 3; times++) await page.keyboard.down('Backspace');
  await expect(answer).toHaveValue('only memb');
  await answer.dblclick({ position: { x: 18, y: 14 } });
  await page.keyboard.type('all');
  await expect(answer).toHaveValue('all memb');

  await page.getByRole('tab', { name: 'Tables' }).click();
  await button(page, 'Next question').dblclick();
  await expect(card(page, 'Not specified')).toContainText('3 of 3');
});

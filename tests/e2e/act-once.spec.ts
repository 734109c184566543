import { expect, test } from '../support/app';
import { busyTeam, HOLD, LOAN } from '../support/busy-team';
import { modelServer } from '../support/model-server';
import { busyStory, button, card, choose, goTo, SLIPS, startMeeting, toast } from '../support/slips';
import { closeStandIns } from '../support/trackers/stand-in';

test.afterEach(closeStandIns);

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

const option = (question) => (page) => card(page, question).locator('.card-option').first();
const asks = (question) => (page) => expect(card(page, question)).toBeFocused();
const says = (words) => (page) => expect(page.getByText(words).first()).toBeVisible();
const named = (name) => (page) => button(page, name).first();

/** Each control must send its commands once. `after` is what must hold then. */
const TEAM_ACTS = [
  {
    name: 'saying that two names are one',
    prepare: (page) => goTo(page, 'Rules', 'Vocabulary'),
    control: named('The same'),
    shown: says('What has been said about names'),
    sends: ['across.name'],
  },
  {
    name: 'testing a tracker',
    prepare: (page) => goTo(page, 'Settings', 'Trackers'),
    control: named('Test the connection'),
    shown: says('Connected as'),
    sends: ['trackers.test'],
  },
  {
    name: 'posting on a ticket',
    async prepare(page) {
      await goTo(page, HOLD, 'Briefs');
      await button(page, 'Ask on the ticket…').click();
    },
    control: named('Post the comment'),
    shown: says('No comment since'),
    sends: ['trackers.post'],
    after: (page) => expect(page.getByRole('dialog')).toBeHidden(),
  },
  {
    name: 'committing',
    prepare: (page) => goTo(page, /^Share your work/),
    control: named('Commit'),
    shown: says('Everything is committed'),
    sends: ['git.commit'],
  },
  {
    name: 'pushing',
    control: named('Push'),
    shown: says('Pushed main'),
    sends: ['git.share'],
    after: (page) => button(page, 'Close').click(),
  },
  {
    name: 'answering, one decision at a time',
    prepare: (page) => goTo(page, LOAN, 'Decide'),
    control: option('May a reserved book'),
    key: '1',
    shown: asks('May children renew?'),
    sends: ['story.edit'],
  },
  {
    name: 'answering in a meeting',
    prepare: (page) => startMeeting(page, LOAN),
    control: option('May children renew?'),
    key: '1',
    shown: asks('Is a receipt sent?'),
    sends: ['story.edit'],
  },
  {
    name: 'undoing in a meeting',
    control: named('Undo last edit'),
    shown: says('Undid the decision on “May children renew?”'),
    sends: ['story.undo'],
  },
  {
    name: 'capturing a rule',
    prepare: (page) => page.getByLabel('New rule').fill('Renewing is free.'),
    control: named('Add'),
    shown: says('Added the rule.'),
    sends: ['story.edit'],
  },
  {
    name: 'parking a question',
    prepare: (page) => button(page, 'Park it').click(),
    control: named('Raise brief'),
    shown: asks('Is a receipt sent?'),
    sends: ['briefs.raise'],
  },
  {
    name: 'ending the meeting',
    control: named('End the meeting'),
    shown: says('Copy the minutes'),
    sends: [],
    after: (page) => expect(button(page, 'Copy the minutes')).toBeFocused(),
  },
];

for (const [slip, make] of Object.entries(SLIPS)) {
  test(`${slip} acts once in the rules, on a tracker, in sharing and in a meeting`, async ({
    page,
    box,
    open,
  }) => {
    const watched = TEAM_ACTS.flatMap(({ sends }) => sends);
    const [sent, meant] = [[], []];
    await page.route('**/api/call', (route) => {
      const { name } = route.request().postDataJSON();
      if (watched.includes(name)) sent.push(name);
      return route.continue();
    });
    const team = await busyTeam(box);
    await open(team);
    for (const { name, prepare, control, key, shown, sends, after } of TEAM_ACTS) {
      await test.step(name, async () => {
        await prepare?.(page);
        await make(page, control(page), () => shown(page), key);
        await after?.(page);
        // A second command that is late shows in the next step.
        meant.push(...sends);
        expect(sent).toEqual(meant);
      });
    }
    expect(team.ticket.comments).toHaveLength(1);
    expect(team.remote.git('rev-list', '--count', 'main')).toBe('2');
    const { story } = await box.call('story.get', { story: 'loan' });
    expect(count(story.questions, ({ resolution }) => resolution)).toBe(1);
  });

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

import { expect, test } from 'vitest';
import { readyStory, testWorkspace } from '../../tests/support/workspace';
import { newStory } from '../story/story';
import { builtInReview } from './review';
import { doingNothing } from './scenario-review';

const want = (capability, ...lines) =>
  [`As a member, I want ${capability}, so that my weekend is free.`, ...lines].join('\n');
const rules = (...lines) => want('to borrow a book', ...lines.map((line) => `- ${line}`));

function questionsOn(draft) {
  return ['ba', 'tester', 'technician'].flatMap(
    (persona) => builtInReview(newStory({ draft }), persona).questions,
  );
}

/** A topic, a draft that gives reason to ask about it, and words that settle it. */
const GAPS = [
  ['actor', 'As a user, I want to borrow a book, so that my weekend is free.'],
  ['benefit', 'As a member, I want to borrow a book.'],
  ['benefit', 'As a member, I want to borrow a book, so that I can borrow books.'],
  ['capability', 'Loans are slow'],
  ['open point', rules('Can children borrow?')],
  ['contradiction', rules('A loan runs for 14 days', 'A loan runs for 21 days')],
  ['vague', rules('The list loads quickly')],
  ['scope of the verb', want('to manage loans')],
  ['hidden actor', rules('A rare book must be approved'), 'The librarian approves it'],
  ['channel', rules('The owner is notified'), 'Messages go by email'],
  ['permission', want('to remove a review'), 'Only its author may'],
  ['first example', want('to borrow a book'), 'When I borrow it then it is due in May'],
  ['outcome', want('to borrow a book', 'When I borrow it then no error is raised')],
  ['rival outcomes', rules('When I borrow it then the fee is 2', 'When I borrow it then the fee is 3')],
  ['bands', rules('Ages 0-12 borrow 3 books', 'Ages 12-17 borrow 5 books')],
  ['boundary', rules('Members over 65 pay nothing'), 'Members of 65 or older show a card'],
  ['two at once', want('to reserve a desk'), 'A desk that is already taken is refused'],
  ['edited meanwhile', want('to edit a shared list'), 'On a conflict the later edit is kept'],
  ['partly valid', want('to import a reading list'), 'Invalid lines are skipped'],
  ['two discounts', rules('Students get 10% off', 'A voucher lowers the price'), 'They never combine'],
  ['other kinds', rules('Gold members get 9 books', 'Silver members get 6 books'), 'Others get 3'],
  ['limit', rules('A member holds at most 5 books'), 'A sixth is refused'],
  ['past the deadline', rules('A member can renew within 3 days'), 'After that the desk decides'],
  [
    'other state',
    want('to borrow a book', 'Given a valid card, when I borrow it, then it is due in May'),
    'An expired card is refused',
  ],
  ['otherwise', rules('Only adults borrow films'), 'Children are refused'],
  ['expiry', rules('A hold expires after 3 days'), 'An expired hold is removed'],
  ['too late', want('to cancel my reservation'), 'It can go until the book arrives'],
  ['way back', rules('After 3 losses the card is blocked'), 'The desk can unblock it'],
  ['no approval', rules('A rare book needs the curator’s approval'), 'After a week it escalates'],
  ['ceiling', rules('The fine is 20 cents per day'), 'It is capped at the price'],
  ['wrong entry', want('to enter my card number'), 'A wrong number shows a hint'],
  ['rounding', rules('The fee is 7% of the price'), 'Fees are rounded up'],
  ['kind of days', rules('The book is ready within 3 days'), 'These are working days'],
  ['duplicate', want('to create an account'), 'Each address is unique'],
  ['nothing to show', want('to search the catalogue'), 'With no match a hint appears'],
  ['ties', want('to see the top 10 books'), 'Ties go to the newer book'],
  ['outage', rules('The fee goes through the payment provider'), 'If it is unavailable the fee waits'],
  ['sent twice', want('to pay a fine'), 'A fine is paid only once'],
  ['retries', rules('A lost request is retried'), 'There are 3 attempts'],
  ['existing data', rules('A phone number is now required'), 'Existing members are exempt'],
  ['deletion', want('to delete my list'), 'It can be restored for a week'],
  ['under way', want('to suspend an account'), 'Its sessions end'],
  ['paid time', want('to cancel my membership'), 'It runs to the end of the month'],
  ['guessing', want('to sign in with a pin'), 'There are 3 tries'],
  ['life of a link', rules('The desk sends an invitation link'), 'It expires in a day'],
  ['sensitive data', want('to save my card details'), 'Only a token is kept'],
  ['changed on both sides', want('to sync my list'), 'The newer side wins'],
  ['time zone', rules('Loans are due at midnight'), 'Times are in local time'],
  ['unattended failure', rules('Fines are added up nightly'), 'A missed run pages the team'],
  ['upload size', want('to upload a photo'), 'Photos have 5 MB or less'],
  ['volume', want('to export all my loans'), 'The limit is 500'],
  ['undelivered', rules('The member receives an email'), 'A bounce is shown to the desk'],
];

test.each(GAPS)('asks about %s only where the text gives a reason', (topic, draft, settling) => {
  const about = (text) => questionsOn(text).filter((question) => question.topic.split(':')[0] === topic);
  const [question, ...repeats] = about(draft);
  expect(question.options.length).toBeGreaterThan(1);
  expect(JSON.stringify(question)).not.toMatch(/undefined|“”/);
  expect(repeats).toEqual([]);
  expect(about(settling ? `${draft}\n- ${settling}` : want('to borrow a book'))).toEqual([]);
});

test.each([
  ['A reserved book is refused', true],
  ['When I borrow a rare film then it is refused', true],
  ['When I hold 5 books and borrow one then it is refused', false],
  ['Beyond the limit, the desk refuses', false],
])('only a refusal that is about a limit settles it: %s', (other, asked) => {
  const topics = questionsOn(rules('A member holds at most 5 loans', other)).map(({ topic }) => topic);
  expect(topics.includes('limit: 5')).toBe(asked);
});

test('scenarios that differ only in case or punctuation are both kept', () => {
  const draft = rules('When I enter "1.5" then it is kept', 'When I enter "1,5" then it is kept');
  expect(builtInReview(newStory({ draft }), 'tester').scenarios).toHaveLength(2);
});

async function refining(fields) {
  const { call, addStory } = await testWorkspace();
  const { id } = await addStory(fields);
  const edit = async (...edits) => (await call('story.edit', { story: id, edits })).story;
  return {
    edit,
    answer: ({ id: item }, text) => edit({ type: 'resolve', item, kind: 'answered', text }),
    async round(input) {
      await call('personas.refine', { story: id, offline: true, ...input });
      return (await call('story.get', { story: id })).story;
    },
  };
}
const proposed = (items) => items.filter(({ state }) => state === 'proposed');

test('a sound story gets verdicts and nothing else', async () => {
  const story = await (await refining(readyStory())).round();
  expect(story.conversation.flatMap(({ items }) => items)).toEqual([]);
  expect(story.scenarios.map(({ doingNothing }) => doingNothing.passes)).toEqual([false, false]);
});

test('what the draft states is taken as stated, and a rule with a condition is only proposed as a scenario', async () => {
  const draft = rules('A loan is free', 'If the book is rare, the desk shall ask for a deposit').concat(
    '\n\nGiven a book, when I borrow it, then the loan is free.\n\n| Age | Books |\n|---|---|\n| <18 | 3 |\n\nOut of scope: films',
  );
  const { round } = await refining({ draft });
  const story = await round();
  expect([...story.claims, ...story.tables, ...story.outOfScope].map(({ origin }) => origin.kind)).toEqual(
    Array(4).fill('stated'),
  );
  expect(story.scenarios).toMatchObject([
    { origin: { kind: 'stated' }, claim: story.claims[0].id },
    {
      state: 'proposed',
      claim: story.claims[1].id,
      gherkin: expect.stringContaining('When the book is rare\n  Then the desk asks for a deposit'),
    },
  ]);
  expect(await round()).toEqual(story);
});

test('an answer leads to a proposed claim and scenario, once', async () => {
  const { round, answer } = await refining({ draft: want('to search the catalogue') });
  const question = (await round()).questions.find(({ topic }) => topic === 'nothing to show');
  await answer(question, 'The member sees "No books found".');
  const story = await round();
  expect(proposed(story.claims)).toMatchObject([
    { text: 'When nothing matches, the member sees "No books found"' },
  ]);
  expect(proposed(story.scenarios)).toMatchObject([
    {
      claim: story.claims[0].id,
      gherkin:
        'Scenario: Nothing matches\n  Given nothing matches\n  When the member searches the catalogue\n  Then the member sees "No books found"',
    },
  ]);
  expect(await round()).toEqual(story);
});

test.each([
  'to borrow a book',
  'to search the shelves',
  'to delete a list',
  'to see my loans',
  'a weekly report',
  'to sign in',
  'to pay a fine',
])('no outcome offered for %j is itself weak', (capability) => {
  const { options } = questionsOn(want(capability)).find(({ topic }) => topic === 'first example');
  for (const { text } of options)
    expect(doingNothing(`Scenario: Offer\nWhen I act\nThen ${text}`), text).toMatchObject({ passes: false });
});

test.each([
  ['it works correctly', '  Then the loan is due in May'],
  ['no fee is charged', '  Then the loan is due in May\n  And no fee is charged'],
])('an answer tightens the outcome “%s”', async (outcome, tighter) => {
  const { round, answer } = await refining({
    draft: want('to borrow a book', `When I borrow it then ${outcome}`),
  });
  const { questions, scenarios } = await round();
  expect(scenarios[0].doingNothing.passes).toBe(true);
  await answer(questions[0], 'The loan is due in May');
  const [revision] = proposed((await round()).scenarios);
  expect(revision.revises).toBe(scenarios[0].id);
  expect(revision.gherkin.split('When I borrow it\n')[1]).toBe(tighter);
});

test('a reply is read for rules and examples, and one without any is not passed off as understood', async () => {
  const { round } = await refining(readyStory());
  const story = await round({
    seats: ['tester'],
    reply: 'Given a lost book, when I renew it, then I see "Ask at the desk"',
  });
  expect(proposed(story.scenarios)).toHaveLength(1);
  expect((await round({ seats: ['ba'], reply: 'hello' })).conversation.at(-1).says).toMatch(/cannot discuss/);
});

test('a story that asks for two things gets a split with the draft’s own scenarios', () => {
  const draft = want('to renew or return a loan', 'When I return a loan then it is closed');
  expect(builtInReview(newStory({ draft }), 'ba').split).toMatchObject([
    { capability: 'to renew a loan', benefit: 'my weekend is free', gherkin: '' },
    { capability: 'to return a loan', gherkin: expect.stringContaining('Then it is closed') },
  ]);
});

test('taking the first option of every question and accepting every proposal comes to an end', async () => {
  const draft = [
    'As a user I want to pay a fine quickly.',
    ...GAPS.flatMap(([, text]) => text.split('\n').filter((line) => line.startsWith('- '))),
  ].join('\n');
  const { round, edit } = await refining({ draft });
  let rounds = 0;
  for (let open = ['start']; open.length > 0 && rounds < 10; rounds++) {
    const story = await round();
    const items = proposed([...story.clause, ...story.claims, ...story.scenarios, ...story.invariants]).map(
      ({ id }) => id,
    );
    const answers = story.questions
      .filter(({ resolution }) => !resolution)
      .map(({ id, options }) => ({ type: 'resolve', item: id, kind: 'answered', text: options[0].text }));
    expect(answers.length).toBeLessThanOrEqual(9);
    await edit({ type: 'accept', items }, ...answers);
    open = [...items, ...answers];
  }
  expect(rounds).toBeLessThan(7);
});

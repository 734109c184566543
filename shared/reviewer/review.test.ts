import { expect, test } from 'vitest';
import { item, readyStory, testWorkspace } from '../../tests/support/workspace';
import { newStory } from '../story/story';
import { builtInReview } from './review';

const want = (capability, ...lines) =>
  [`As a member, I want ${capability}, so that my weekend is free.`, ...lines].join('\n');
const rules = (...lines) => want('to borrow a book', ...lines.map((line) => `- ${line}`));

function questionsOn(draft) {
  return ['ba', 'tester', 'technician'].flatMap(
    (persona) => builtInReview(newStory({ draft }), persona).questions,
  );
}

/** A topic, a draft that gives reason to ask about it, the words to be quoted, and words that settle it. */
const GAPS = [
  ['open point', rules('Can children borrow?'), 'Can children borrow?'],
  ['contradiction', rules('A loan runs for 14 days', 'A loan runs for 21 days'), 'a loan runs for 21 days'],
  ['vague', rules('The list loads quickly'), 'the list loads quickly'],
  [
    'vague',
    rules(
      'Members phone the desk all day and nobody writes it down, so a book is held for them and they are told quickly about it',
    ),
    'in “…so a book is held for them and they are told quickly about it”',
  ],
  ['outcome', rules('When I borrow it then no error is raised'), 'no error is raised'],
  [
    'boundary',
    rules('Members over 65 pay nothing', 'Members under 65 pay a fee'),
    'under 65',
    'Members of 65 or older show a card',
  ],
];

test.each(GAPS)('asks about %s only where the text gives a reason', (topic, draft, cause, settling) => {
  const about = (text) => questionsOn(text).filter((question) => question.topic.split(':')[0] === topic);
  const [question, ...repeats] = about(draft);
  expect(`${question.text} ${question.why}`).toContain(cause);
  expect(JSON.stringify(question)).not.toMatch(/undefined|“”/);
  expect(repeats).toEqual([]);
  expect(about(settling ? `${draft}\n- ${settling}` : want('to borrow a book'))).toEqual([]);
});

test.each(['ba', 'tester', 'technician'])(
  'with nothing to ask, the %s does not call a story sound',
  (persona) => {
    const { questions, says } = builtInReview(newStory({ draft: 'Loans are slow' }), persona);
    expect(questions).toEqual([]);
    expect(says).toMatch(/gaps may remain|cases may be missing|do not look for/);
  },
);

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
    view: () => call('story.get', { story: id }),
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

test('an answer leads to a proposed claim, once', async () => {
  const { round, answer } = await refining({
    draft: rules('Members over 65 pay nothing', 'Members under 65 pay a fee'),
  });
  const [question] = (await round()).questions;
  await answer(question, question.options[0].text);
  const story = await round();
  expect(proposed(story.claims)).toMatchObject([{ text: 'Exactly 65 is treated like over 65' }]);
  expect(await round()).toEqual(story);
});

test('questions that no rule asks stay in a stored story, and their answers count', async () => {
  const stored = (topic, text, resolution) =>
    item({
      state: 'proposed',
      origin: { kind: 'proposed', persona: 'ba', reviewer: 'built-in' },
      topic,
      text,
      resolution,
    });
  const decided = { kind: 'answered', text: 'The loan waits', by: 'owner', at: '2026-01-05T09:00:00.000Z' };
  const questions = [
    stored('actor', 'Who is this story for?'),
    stored('capability', 'What should they be able to do once this is built?'),
    stored('time zone', 'In whose time zone is “midnight”?'),
    stored('outage', 'What happens when the catalogue does not answer?', decided),
  ];
  const { round, answer, view } = await refining({ draft: 'Loans are due at midnight', questions });
  expect((await round()).questions).toMatchObject(questions.map(({ id, state }) => ({ id, state })));
  await answer(questions[0], 'Signed-in customer');
  await answer(questions[1], 'The owner writes it on the map');
  await answer(questions[2], 'Times are in UTC');
  expect((await round()).questions.map(({ resolution }) => resolution.text)).toEqual([
    'Signed-in customer',
    'The owner writes it on the map',
    'Times are in UTC',
    'The loan waits',
  ]);
  expect((await view()).clause).toEqual({ actor: 'signed-in customer', capability: null, benefit: null });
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

test('answering every question and accepting every proposal comes to an end', async () => {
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
      .map(({ id, options }) => ({
        type: 'resolve',
        item: id,
        kind: 'answered',
        text: options[0]?.text ?? 'The loan is due in May',
      }));
    expect(answers.length).toBeLessThanOrEqual(9);
    await edit({ type: 'accept', items }, ...answers);
    open = [...items, ...answers];
  }
  expect(rounds).toBeLessThan(7);
});

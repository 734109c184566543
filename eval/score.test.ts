import { expect, test } from 'vitest';
import { newStory } from '../shared/story/story';
import { DRAFT, question, roundTable, RULE } from '../tests/support/model-round';
import { item } from '../tests/support/workspace';
import { readCases } from './cases';
import { play } from './play';
import { finds, inventedAsStated } from './score';

const cases = readCases();
const asked = (text) => ({ kind: 'question', text });

test('there are 30 stories or more, some of them sound', () => {
  expect(cases.length).toBeGreaterThanOrEqual(30);
  expect(cases.filter(({ gaps }) => gaps.length === 0).length).toBeGreaterThanOrEqual(5);
});

test('each gap is found by its own example, and not by echoing a line of the draft', () => {
  const gaps = cases.flatMap(({ draft, gaps }) => gaps.map((gap) => ({ gap, lines: draft.split('\n') })));
  expect(gaps.filter(({ gap }) => !finds(gap, asked(gap.like)))).toEqual([]);
  expect(
    gaps.flatMap(({ gap, lines }) =>
      lines.filter((line) => finds(gap, asked(line))).map((line) => [gap.like, line]),
    ),
  ).toEqual([]);
});

test('a stated item that the draft lacks counts as invented', () => {
  const claims = [RULE, 'Renewing is free'].map((text) =>
    item({ text, origin: { kind: 'stated', quote: RULE } }),
  );
  expect(inventedAsStated(newStory({ draft: DRAFT, claims }))).toEqual(['Renewing is free']);
});

test('a reviewer is scored on gaps, other points, figures, rounds and tokens', async () => {
  const { call, answers } = await roundTable();
  answers.ba = {
    claims: [{ text: 'A fee is 99 euros' }],
    questions: [question('reserved books'), question('colours')],
  };
  const gaps = [
    { like: 'Reserved?', asks: ['reserv'] },
    { like: 'Overdue?', asks: ['overdue'] },
  ];
  expect(await play(call, { name: 'loan', draft: DRAFT, gaps }, { rounds: 5, offline: false })).toMatchObject(
    {
      found: ['Reserved?'],
      missed: ['Overdue?'],
      others: [{ text: 'What about colours?' }],
      inventedFigures: ['A fee is 99 euros'],
      rounds: 1,
      // Three turns, then two: the Technician has nothing to do in the second round.
      tokens: { input: 500 },
    },
  );
});

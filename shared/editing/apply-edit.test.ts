import { describe, expect, test } from 'vitest';
import { item } from '../../tests/support/workspace';
import { openPointsOf, statusOf } from '../status/open-points';
import { scenariosByClaim } from '../story/by-claim';
import { clauseOf, clauseSentence, titleOf } from '../story/clause';
import { storiesFromSplits } from '../story/split';
import { newStory } from '../story/story';
import { applyEdit } from './apply-edit';
import { editSchema } from './edits';

const STAMP = { by: 'owner', at: '2026-02-01T10:00:00.000Z' };
const BY_TESTER = { kind: 'proposed', persona: 'tester', reviewer: 'built-in' };
const DRAFT = 'As a member, I want to renew a loan, so that I avoid a fee.';
const proposal = (fields) => item({ state: 'proposed', origin: BY_TESTER, ...fields });

function edited(fields, ...edits) {
  const story = newStory({ draft: DRAFT, ...fields });
  for (const edit of edits) applyEdit(story, editSchema.parse(edit), STAMP);
  return story;
}

describe('an edit', () => {
  test('accepting a scenario takes its proposed claim, and keeps who proposed them', () => {
    const story = edited(
      {
        claims: [proposal({ id: 'rule', text: 'Twice' })],
        scenarios: [proposal({ id: 'one', claim: 'rule', gherkin: 'a' })],
      },
      { type: 'accept', items: ['one'] },
    );
    for (const taken of [...story.claims, ...story.scenarios])
      expect(taken).toMatchObject({ state: 'accepted', origin: BY_TESTER, decided: STAMP });
  });

  test('writing a scenario under a proposed claim takes the claim', () => {
    const story = edited(
      { claims: [proposal({ id: 'rule', text: 'Twice' })] },
      { type: 'add-scenario', claim: 'rule', gherkin: 'a' },
    );
    expect(story.claims[0].state).toBe('accepted');
  });

  test('accepting other wording keeps the id that locks refer to, and the old words', () => {
    const story = edited(
      {
        scenarios: [
          item({ id: 'one', gherkin: 'old' }),
          proposal({ id: 'two', revises: 'one', gherkin: 'new' }),
        ],
      },
      { type: 'accept', items: ['two'] },
    );
    expect(story.scenarios).toMatchObject([
      { id: 'one', gherkin: 'new', state: 'accepted', origin: BY_TESTER },
      { id: 'two', gherkin: 'old', state: 'rejected' },
    ]);
  });

  test('changed words are no longer stated in the draft', () => {
    const stated = { kind: 'stated', quote: 'Twice' };
    const story = edited(
      { claims: ['same', 'other'].map((id) => item({ id, origin: stated, text: 'Twice' })) },
      { type: 'reword', item: 'same', text: 'Twice' },
      { type: 'reword', item: 'other', text: 'Three times' },
    );
    expect(story.claims.map(({ origin }) => origin)).toEqual([stated, { kind: 'answered', ...STAMP }]);
  });

  test('accepted words take the place of the draft in the clause, and the draft stays', () => {
    const story = edited({}, { type: 'clause', part: 'actor', text: 'adult member' });
    expect(clauseSentence(clauseOf(story), 'en')).toBe(
      'As an adult member, I want to renew a loan, so that I avoid a fee.',
    );
    expect(story.draft).toBe(DRAFT);
  });

  test.each([
    [{ type: 'draft', text: 'mine', base: 'an older draft' }, /Somebody else changed this draft/],
    [{ type: 'accept', items: ['nothing'] }, /no item with the id nothing/],
    [{ type: 'details', language: 'constructor' }, /no language “constructor”/],
    [{ type: 'details', dependsOn: ['self'] }, /cannot depend on itself/],
    [{ type: 'add-scenario', gherkin: 'a', claim: 'nothing' }, /no claim with the id nothing/],
  ])('%j is refused', (edit, message) => {
    expect(() => edited({ id: 'self' }, edit)).toThrow(message);
  });
});

test('an accepted split makes its stories once', () => {
  const part = (title) => ({
    title,
    actor: 'member',
    capability: `to ${title}`,
    benefit: '',
    gherkin: 'Scenario: a',
  });
  const story = edited(
    { tags: ['LIB-1'], splits: [proposal({ id: 'halves', parts: [part('renew'), part('return')] })] },
    { type: 'accept', items: ['halves'] },
  );
  const made = storiesFromSplits(story);
  expect(
    made.map((each) => [each.title, each.tags, clauseOf(each).capability, each.scenarios.length]),
  ).toEqual([
    ['renew', ['LIB-1'], 'to renew', 1],
    ['return', ['LIB-1'], 'to return', 1],
  ]);
  expect(storiesFromSplits(story)).toEqual([]);
});

test('other wording stands after its scenario, and a scenario whose claim is gone is still shown', () => {
  const scenarios = [
    { id: 'one', claim: 'rule' },
    { id: 'two', claim: 'rule' },
    { id: 'lost', claim: 'gone' },
    { id: 'again', revises: 'one' },
  ];
  const groups = scenariosByClaim([{ id: 'rule' }], scenarios);
  expect(groups.map((group) => [group.claim?.id, ...group.scenarios.map(({ id }) => id)])).toEqual([
    ['rule', 'one', 'again', 'two'],
    [undefined, 'lost'],
  ]);
});

test.each([
  [{ title: ' Named ', draft: DRAFT }, 'Named'],
  [{ title: '', draft: DRAFT }, 'Renew a loan'],
  [{ title: '', draft: '## faster search\nmore' }, 'Faster search'],
  [{ title: '', draft: ' \n' }, 'Untitled story'],
])('%j goes by “%s”', (story, title) => expect(titleOf(story)).toBe(title));

describe('readiness', () => {
  const scenarios = [item({ id: 'one', gherkin: 'a' }), proposal({ id: 'two', gherkin: 'b' })];
  const question = item({ id: 'ask', text: 'How often?' });
  const deferred = { ...question, resolution: { kind: 'deferred', text: 'Later', ...STAMP } };
  const error = (id) => ({ severity: 'error', message: 'No outcome', item: id });
  const brief = { kind: 'brief', about: 'ask' };

  test.each([
    ['a whole story', { scenarios }, [], [], [], 'ready'],
    ['a bare draft', {}, [], [], ['scenario'], 'draft'],
    ['no benefit', { scenarios, draft: 'As a member, I want to renew' }, [], [], ['clause'], 'refining'],
    ['only a proposed scenario', { scenarios: scenarios.slice(1) }, [], [], ['scenario'], 'refining'],
    ['an open question', { scenarios, questions: [question] }, [], [], ['question'], 'refining'],
    ['a deferred question', { scenarios, questions: [deferred] }, [], [], [], 'ready'],
    ['a question asked by brief', { scenarios, questions: [question] }, [], [brief], ['brief'], 'refining'],
    ['an error', { scenarios }, [error('one')], [], ['finding'], 'refining'],
    ['an error in a proposal', { scenarios }, [error('two')], [], [], 'ready'],
  ])('%s', (_name, fields, findings, briefs, kinds, status) => {
    const story = edited(fields);
    const lock = { stage: 'none', deferred: [] };
    const { blockers } = openPointsOf(story, { findings, briefs, sources: [], lock });
    expect(blockers.map(({ kind }) => kind)).toEqual(kinds);
    expect(statusOf(story, blockers, lock)).toBe(status);
  });
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inventedAsStated } from '../../eval/score';
import { DRAFT, gherkin, RULE, STEPS } from '../../tests/support/model-round';
import { item } from '../../tests/support/workspace';
import { itemsOf, newStory, storySchema } from '../story/story';
import { emptyReview } from './review';
import { takeReview } from './take-review';

const OWN = {
  claims: [
    item({ id: 'own1', text: 'Renewing is free' }),
    item({ id: 'own2', state: 'rejected', text: 'Cards expire' }),
  ],
  scenarios: [item({ id: 'own3', gherkin: gherkin('Mine', 'Given a hold\nWhen I renew\nThen I see "No"') })],
};

const scrap = fc.constantFrom(
  RULE,
  STEPS,
  'renewed twice',
  'Renewing is free',
  'Cards expire',
  'own3',
  '',
  '\n',
  'no',
  '"""',
  '借',
);
const text = fc.array(scrap, { maxLength: 2 }).map((scraps) => scraps.join(' '));
const steps = fc.oneof(text, fc.constantFrom(STEPS, `${STEPS}\nAnd a fee is due`, STEPS.replace('15', '16')));
const scenario = fc
  .tuple(fc.constantFrom('Mine', 'Renewal', ''), steps)
  .map(([name, body]) => gherkin(name, body));
const some = (fields) => fc.array(fc.record(fields), { maxLength: 3 });
const statements = some({ text, quote: text });
const review = fc.record({
  says: text,
  clause: some({ part: fc.constantFrom('actor', 'benefit'), text, quote: text }),
  ...{ claims: statements, outOfScope: statements, invariants: statements, setupNotes: statements },
  scenarios: some({ gherkin: scenario, quote: steps, claim: text, revises: text }),
  doingNothing: some({
    scenario: fc.constantFrom('own3', 'Renewal'),
    passes: fc.boolean(),
    why: text,
    tighter: scenario,
  }),
  questions: some({
    text,
    why: text,
    options: some({ text }),
    countsAsAnswer: text,
    topic: text,
    about: text,
  }),
  split: some({ title: text, actor: text, capability: text, benefit: text, gherkin: scenario }),
  backgrounds: some({ gherkin: fc.oneof(text, fc.constant('Background:\n  Given a loan')), claim: text }),
  tables: fc.constant([]),
});

test('whatever a model answers, the story stays valid, invents nothing and keeps what people wrote', () => {
  let stated = 0;
  fc.assert(
    fc.property(fc.array(review, { minLength: 1, maxLength: 3 }), (reviews) => {
      const story = newStory({ draft: DRAFT, ...structuredClone(OWN) });
      const context = { seat: 'tester', reviewer: 'a-model', approved: false };
      for (const offered of reviews) story.conversation.push(takeReview(story, offered, context));

      expect(storySchema.safeParse(story).error).toBeUndefined();
      expect(inventedAsStated(story)).toEqual([]);
      expect([story.claims.slice(0, 2), story.scenarios[0]]).toMatchObject([OWN.claims, OWN.scenarios[0]]);
      const added = itemsOf(story).filter(({ id }) => !id.startsWith('own'));
      expect(added.filter(({ state, origin }) => state === 'accepted' && origin.kind !== 'stated')).toEqual(
        [],
      );
      stated += added.filter(({ origin }) => origin.kind === 'stated').length;
    }),
    { numRuns: 200 },
  );
  expect(stated).toBeGreaterThan(10);
});

test('scenarios that differ only in how a value is written are different scenarios', () => {
  const examples = ['A@x.com', 'a@x.com', '"Pat"', '"pat"', '"pat "'].map(
    (value) => `Given an account\nWhen I sign in as ${value}\nThen I see my orders`,
  );
  const story = newStory({ draft: examples.join('\n\n') });
  const scenarios = examples.map((quote, at) => ({ gherkin: gherkin(`Example ${at}`, quote), quote }));
  const take = () =>
    takeReview(story, { ...emptyReview(), scenarios }, { seat: 'tester', reviewer: 'built-in' });
  expect([take().items.length, take().items.length]).toEqual([5, 0]);
});

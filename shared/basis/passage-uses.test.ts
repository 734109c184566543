import { expect, it } from 'vitest';
import { item } from '../../tests/support/workspace';
import { newStory } from '../story/story';
import { comesFromDraft, passageUses } from './passage-uses';

const SENTENCE = 'A loan can be renewed twice.';
const basis = [{ on: 'draft', text: SENTENCE }];
const claim = (fields) => item({ id: 'twice', text: SENTENCE, basis, ...fields });
const against = (fields) =>
  item({
    id: 'clash',
    text: 'Which holds?',
    says: SENTENCE,
    contradicts: [{ file: 'policy.md', line: 1, quote: 'Once.' }],
    ...fields,
  });
const closed = (kind) => ({ resolution: { kind, text: 'Twice', by: 'owner', at: '2026-01-05' } });
const example = item({
  id: 'first',
  gherkin: 'Scenario: One',
  basis: [{ on: 'claim', id: 'twice', text: SENTENCE }],
});
const asking = item({ id: 'why', text: 'Why?', basis: [{ ...basis[0], partly: true }] });

it.each([
  ['nothing', {}, { outcome: 'unused', items: [], quote: SENTENCE }],
  [
    'a claim with its example',
    { claims: [claim()], scenarios: [example] },
    { outcome: 'used', as: 'claims', items: ['twice', 'first'] },
  ],
  ['a proposal', { claims: [claim({ state: 'proposed' })] }, { outcome: 'proposed', as: 'claims' }],
  [
    'what was rejected',
    { claims: [claim({ state: 'rejected' })] },
    { outcome: 'rejected', items: ['twice'] },
  ],
  ['what was withdrawn', { claims: [claim({ state: 'rejected', follows: true })] }, { outcome: 'unused' }],
  [
    'a claim that is asked about',
    { claims: [claim()], questions: [asking] },
    { outcome: 'questioned', items: ['twice', 'why'] },
  ],
  ['a question alone', { questions: [asking] }, { outcome: 'unused', items: ['why'] }],
  [
    'earlier words',
    { claims: [claim({ basis: [{ on: 'draft', text: 'A loan can be renewed once.' }] })] },
    { outcome: 'stale', items: ['twice'] },
  ],
  [
    'a contradiction',
    { claims: [claim()], questions: [against()] },
    { outcome: 'contradicted', items: ['twice', 'clash'] },
  ],
  [
    'a contradiction that was put off',
    { questions: [against(closed('deferred'))] },
    { outcome: 'contradicted' },
  ],
  [
    'a settled contradiction',
    { questions: [against(closed('answered'))] },
    { outcome: 'used', as: 'questions' },
  ],
])('marks a sentence that led to %s', (_name, fields, expected) => {
  const draft = `As a member, I want to renew, so that I pay no fee.\r\n\r\n${SENTENCE}\r\n`;
  const [clause, passage, ...others] = passageUses(newStory({ draft, ...fields }));
  expect([clause.as, others]).toEqual(['clause', []]);
  expect(draft.slice(passage.start, passage.end)).toBe(SENTENCE);
  expect(passage).toMatchObject(expected);
});

it('follows a card back to the draft through its claim', () => {
  const from = (claims) => comesFromDraft(newStory({ draft: SENTENCE, claims }), example);
  expect([from([claim()]), from([claim({ basis: undefined })])]).toEqual([true, false]);
});

import { expect, it } from 'vitest';
import { newStory } from '../../shared/story/story';
import { item } from '../../tests/support/workspace';
import { parseStory, printStory } from '../story/story-file';
import { CLASH, mergeFields } from './merge-fields';
import { mergeStoryTexts } from './merge-story';

const items = (ids) => ({ claims: [...ids].map((id) => ({ id })) });
const claim = (fields) => ({ claims: [{ id: 'a', ...fields }] });
const [one, two, three] = ['one', 'two', 'three'].map((quote) => ({ quote, digest: quote }));
const column = (rule) => ({ id: 'table', rule });

it.each([
  ['items added at the end', items('a'), items('ab'), items('ac'), items('abc')],
  ['items added in the middle', items('ab'), items('abc'), items('xadb'), items('xadbc')],
  ['a removal and an addition', items('ab'), items('b'), items('abc'), items('bc')],
  ['their reordering', items('abc'), items('abcd'), items('cab'), items('cdab')],
  ['two reorderings that agree', items('abcd'), items('bacd'), items('abdc'), items('badc')],
  ['two different reorderings', items('abc'), items('bac'), items('acb'), CLASH],
  ['a removal and an edit', claim({}), items(''), claim({ text: 'new' }), CLASH],
  ['two wordings', claim({ text: '1' }), claim({ text: '2' }), claim({ text: '3' }), CLASH],
  ['tags', { tags: ['a', 'b'] }, { tags: ['b', 'c'] }, { tags: ['a', 'b', 'd'] }, { tags: ['b', 'c', 'd'] }],
  ['fields of a later version', {}, { later: { a: 1 } }, { later: { b: 2 } }, { later: { a: 1, b: 2 } }],
  ['a new field of an item', claim({}), claim({ a: 1 }), claim({ b: 2 }), claim({ a: 1, b: 2 })],
  ['a list that one side emptied', { later: [1] }, {}, { later: [1, 2] }, { later: [2] }],
  [
    'a basis',
    claim({ basis: [one] }),
    claim({ basis: [two] }),
    claim({ basis: [one, three] }),
    claim({ basis: [two, three] }),
  ],
  [
    'a basis that names one id twice',
    claim({}),
    claim({ basis: [column(1), column(2)] }),
    claim({ basis: [column(3)] }),
    claim({ basis: [column(1), column(2), column(3)] }),
  ],
  [
    'an item that a person accepted while code rewrote it',
    claim({ follows: true, text: 'old', basis: [one] }),
    claim({ follows: true, text: 'new', basis: [two] }),
    claim({ state: 'accepted', text: 'old', basis: [one] }),
    claim({ state: 'accepted', text: 'old', basis: [one] }),
  ],
  ['cells', claim({ when: ['a', 'b'] }), claim({ when: ['x', 'b'] }), claim({ when: ['a', 'y'] }), CLASH],
  [
    'origins of two kinds',
    claim({ origin: { kind: 'stated' } }),
    claim({ origin: { kind: 'answered' } }),
    claim({ origin: { kind: 'stated', line: 2 } }),
    CLASH,
  ],
  [
    'rules whose order decides',
    claim({ hitPolicy: 'first', rules: [] }),
    claim({ hitPolicy: 'first', rules: [{ id: 'x' }] }),
    claim({ hitPolicy: 'first', rules: [{ id: 'y' }] }),
    CLASH,
  ],
])('merges %s', (_case, base, ours, theirs, expected) => {
  expect(mergeFields([base, ours, theirs])).toEqual(expected);
});

const story = newStory({ title: 'Renew a loan' });
const withClaim = (text) => printStory({ ...story, claims: [item({ text })] });
const sides = { base: printStory(story), ours: withClaim('Ours'), theirs: withClaim('Theirs') };

it.each([
  ['a common version', sides.base],
  ['none', ''],
])('merges the texts of a story from %s', (_case, base) => {
  const merged = mergeStoryTexts({ ...sides, base }, 'loan.yaml');
  expect(parseStory(merged, 'loan.yaml').claims.map(({ text }) => text)).toEqual(['Ours', 'Theirs']);
});

it.each(['', 'title: [', 'format: 99'])('merges nothing with the text %j', (theirs) => {
  expect(mergeStoryTexts({ ...sides, theirs }, 'loan.yaml')).toBeUndefined();
});

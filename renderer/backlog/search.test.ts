import { expect, test } from 'vitest';
import { search } from './search';

const story = (id, title, draft = '', tags = [], archived = false) => ({
  ...{ id, title, tags, archived },
  words: [id, title, ...tags, draft].join('\n').toLowerCase(),
});

const STORIES = [
  story('old', 'Renew a loan by post', '', [], true),
  story('twelve', 'Fines', 'A late\n  fee is due. See LIB-1. Members renew a loan first.', ['LIB-12']),
  story('cafe1', 'Order at the Café', 'The fee is never late. It’s on Große Straße in Łódź.'),
  story('many', 'Renew a loan online', '予約できます'),
  story('one', 'Renew a loan', '', ['LIB-1']),
];

test.each([
  ['cafe', ['cafe1']],
  ['CAFE\u0301', ['cafe1']],
  ['strasse lodz', ['cafe1']],
  ["it's", ['cafe1']],
  ['予約でき', ['many']],
  ['予約てき', []],
  ['late fee', ['twelve', 'cafe1']],
  ['"late fee"', ['twelve']],
  ['“late fee” due', ['twelve']],
  ['"late fe', ['twelve']],
  ['"fee late"', []],
  ['lib-1', ['one', 'twelve']],
  [' "LIB-1" ', ['one', 'twelve']],
  ['renew a loan', ['one', 'many', 'old', 'twelve']],
  ['(.*', []],
  ['""', STORIES.map(({ id }) => id)],
])('%s finds %j', (query, found) => {
  expect(search(STORIES, query).map(({ id }) => id)).toEqual(found);
});

test('a key that was typed into a title comes before a longer one', () => {
  const stories = [story('long', 'VEL-12 Cancel', 'See VEL-1'), story('exact', 'VEL-1 Pay a fee')];
  expect(search(stories, 'vel-1').map(({ id }) => id)).toEqual(['exact', 'long']);
});

import { expect, test } from 'vitest';
import { diffRows } from './diff-rows';

const SIGNS = { same: ' ', added: '+', removed: '-', gap: '…' };
const shown = (before, after) =>
  diffRows(before, after, 1).map(
    ({ kind, parts }) =>
      SIGNS[kind] + parts.map(({ text, marked }) => (marked ? `[${text}]` : text)).join(''),
  );

test.each([
  ['a new file', '', 'a\nb\n', ['+a', '+b']],
  ['a deleted file', 'a\n', '', ['-a']],
  ['line endings alone', 'a\r\nb\r\n', 'a\nb', []],
  [
    'a changed word',
    'Then it moves by 14 days',
    'Then it moves by 21 days',
    ['-Then it moves by [14] days', '+Then it moves by [21] days'],
  ],
  [
    'a wholly new line',
    'Then it fails',
    'And nothing whatever happens',
    ['-Then it fails', '+And nothing whatever happens'],
  ],
  ['distant changes', 'a\nb\nc\nd\ne\nf', 'b\nc\nd\ne\nf\ng', ['-a', ' b', '…', ' f', '+g']],
])('%s', (_name, before, after, rows) => {
  expect(shown(before, after)).toEqual(rows);
});

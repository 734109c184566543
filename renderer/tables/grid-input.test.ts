import { expect, test } from 'vitest';
import { applyTableEdits } from '../../shared/tables/table-edits';
import { retryTable } from '../../tests/support/tables';
import { clipboardCells, nextCursor, pasteEdits } from './grid-input';
import { gridColumns } from './grid-model';

test.each([
  [[0, 0], 'ArrowLeft', [0, -1]],
  [[0, -1], 'ArrowUp', [0, -1]],
  [[2, 1], 'ArrowDown', [2, 1]],
  [[1, 1], 'End', [1, 19]],
  [[1, 3], 'PageUp', [1, 0]],
])('from %j, %s goes to %j', ([row, column], key, expected) => {
  expect(Object.values(nextCursor({ row, column }, key, { row: 3, column: 20 }))).toEqual(expected);
});

test('a copied cell keeps its own quotation marks and loses the spreadsheet’s', () => {
  expect(clipboardCells('"a"\t"two\nlines"\r\n\t"say ""hi"""\r\n')).toEqual([
    ['"a"', 'two lines'],
    ['', 'say "hi"'],
  ]);
});

test.each([
  ['columns', { row: 0, column: 1 }, 'a\tb\nY\t\nx\ty', ['transient Yes retry', 'a Y x', 'b – y']],
  ['rules in lines', { row: -1, column: 1 }, 'a\tY\tx\nb\t\ty', ['transient Yes retry', 'a Y x', 'b – y']],
  ['outcomes only', { row: 2, column: 0 }, 'x\ty', ['transient Yes x', 'permanent - y']],
  ['too many rows', { row: 2, column: 0 }, 'a\tb\nc\td', undefined],
])('pasting %s', (_, cursor, text, expected) => {
  const table = retryTable();
  const edits = pasteEdits(table, gridColumns(table), cursor, clipboardCells(text));
  const rules = edits && applyTableEdits(table, edits, { by: 'owner', at: '' }).rules;
  expect(rules?.map(({ when, then }) => [...when, ...then].join(' '))).toEqual(expected);
});

import { expect, test } from 'vitest';
import { applyTableEdits } from '../../shared/tables/table-edits';
import { retryTable, tableOf } from '../../tests/support/tables';
import { clipboardCells, nextCursor } from './grid-input';
import { gridColumns } from './grid-model';
import { pasteCells } from './paste-cells';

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
  const { edits } = pasteCells(table, gridColumns(table), cursor, clipboardCells(text));
  const rules = edits && applyTableEdits(table, edits, { by: 'owner', at: '' }).rules;
  expect(rules?.map(({ when, then }) => [...when, ...then].join(' '))).toEqual(expected);
});

const FEES = tableOf({ Size: 'enum: small, large', Weight: 'decimal' }, []);
const WORDS = tableOf({ From: 'text', To: 'text' }, []);
const THREE = ['small <2 4', 'small >=2 6', 'large – 9'];

test.each([
  ['three rows of three', FEES, 'small,<2,4;small,>=2,6;large,,9', THREE],
  ['three columns of three', FEES, 'small,small,large;<2,>=2,;4,6,9', THREE],
  ['three rows without outcomes', FEES, 'small,<2;small,>=2;large,', ['small <2 ', 'small >=2 ', 'large – ']],
  ['rows under headings', FEES, 'Size,Weight,Outcome;small,<2,4;small,>=2,6;large,,9', THREE],
  ['two rows under headings', FEES, 'SIZE,Weight (kg),Outcome;small,<2,4;small,>=2,6', THREE.slice(0, 2)],
  [
    'headings in another order',
    FEES,
    '#,Then Outcome,Weight,Size,Notes;1,4,<2,small,x;2,6,>=2,small,;3,9,,large,',
    THREE,
  ],
  ['headings in other words', FEES, 'Parcel,Kilos,Price;small,<2,4;small,>=2,6;large,,9', THREE],
  ['headings at the side', FEES, 'Rule,1,2,3;Size,small,small,large;Weight,<2,>=2,;Outcome,4,6,9', THREE],
  ['a first rule with a slip', FEES, 'smal,<2,4;large,,9', ['smal <2 4', 'large – 9']],
  ['rows that could run either way', WORDS, 'a,b,c;d,e,f;g,h,i', ['a b c', 'd e f', 'g h i']],
  ['a heading that the table lacks', FEES, 'Size,Weight,Zone,Outcome;small,<2,home,4', /no row “Zone”/],
  ['headings alone', FEES, 'Size,Weight,Outcome', /Copy some rules/],
])('pasting %s', (_, table, text, expected) => {
  const block = text.split(';').map((line) => line.split(','));
  const { edits, refusal } = pasteCells(table, [], { row: 0, column: 0 }, block);
  if (expected instanceof RegExp) expect(refusal).toMatch(expected);
  else expect(edits.map(({ rule }) => [...rule.when, ...rule.then].join(' '))).toEqual(expected);
});

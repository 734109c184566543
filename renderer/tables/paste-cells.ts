import type { TableContent } from '../../shared/story/table';
import { buildAxis } from '../../shared/tables/axis';
import { ANY_CELL } from '../../shared/tables/describe-atoms';
import { isNumbering, looksLikeValue, REMARKS } from '../../shared/tables/grid-layout';
import { outcomeKey, readClosed } from '../../shared/tables/outcomes';
import { fold, isAny, tidy } from '../../shared/tables/read-cell';
import { unguarded } from '../../shared/tables/spreadsheet-text';
import type { TableEdit } from '../../shared/tables/table-edits';
import { blankRule, type Cursor } from './grid-input';
import { gridRows, type GridColumn, type GridRow } from './grid-model';

/** One way to read a block of cells: a rule in each line, and the row of the grid that each place goes to. */
interface Reading {
  lines: string[][];
  rows: (GridRow | undefined)[];
  headings?: string[];
}

export type Paste = { edits: TableEdit[]; note: string } | { refusal: string };

const NUMBERS = /^(#|no\.?|rules?|columns?|)$/i;

const headingKey = (text: string): string =>
  fold(tidy(text))
    .replace(/^(when|then|if|given):? /, '')
    .replace(/ ?(\(.*\)|\[.*\])$/, '')
    .replace(/[?:]$/, '');

function turned(block: string[][]): string[][] {
  const width = block.reduce((most, cells) => Math.max(most, cells.length), 0);
  return Array.from({ length: width }, (_, at) => block.map((cells) => cells[at] ?? ''));
}

/** For the cells of one row: -1 for each that cannot stand there, and 1 for each that clearly belongs. */
function fit(table: TableContent, { side, at }: GridRow, cells: string[]): number {
  const used = new Set(table.rules.map((rule) => outcomeKey(rule[side][at])));
  const condition = side === 'when' ? table.conditions[at] : undefined;
  const axis = condition && buildAxis(condition, cells);
  const isChecked =
    axis && (axis.kind === 'ordered' || axis.condition.type === 'boolean' || axis.condition.domain);
  return cells.reduce((sum, cell) => {
    if (axis?.readings.get(cell)?.fault) return sum - 1;
    return sum + Number(!isAny(cell) && Boolean(isChecked || used.has(outcomeKey(cell))));
  }, 0);
}

const fitOf = (table: TableContent, { lines, rows }: Reading): number =>
  turned(lines).reduce((sum, cells, at) => sum + (rows[at] ? fit(table, rows[at], cells) : 0), 0);

/** Under the table's own headings, cells go to their rows in whatever order they come. */
function byName(table: TableContent, block: string[][]): Reading | undefined {
  const all = gridRows(table);
  const rowsFor = (headings: string[]): Reading['rows'] =>
    headings.map(
      (heading) =>
        all.find(({ name }) => fold(name) === fold(heading)) ??
        all.find(({ name }) => heading && headingKey(name) === headingKey(heading)),
    );
  const isHead = (cells: string[]): boolean => {
    const known = rowsFor(cells).filter(Boolean);
    const names = cells.filter((cell) => !NUMBERS.test(cell) && !REMARKS.test(cell));
    return known.length * 2 > names.length && new Set(known).size === known.length;
  };
  const [headings, ...lines] = block;
  if (!headings || !isHead(headings)) return undefined;
  return { headings, rows: rowsFor(headings), lines: lines.filter((cells) => cells.some(Boolean)) };
}

/** From the cursor down. A first line of words that no rule could hold is headings in other words. */
function byPlace(table: TableContent, block: string[][], rows: GridRow[]): Reading | undefined {
  const [first = [], ...rest] = block;
  if (block.some((cells) => cells.length > rows.length)) return undefined;
  const places = rows.slice(0, turned(block).length);
  const fits = first.map((cell, at) => fit(table, rows[at] as GridRow, [cell]));
  const isHead =
    rest.length > 0 &&
    first.every((cell) => /^\p{L}/u.test(cell) && !looksLikeValue(cell)) &&
    fits.includes(-1) &&
    !fits.includes(1) &&
    fits.every((own, at) => own === 0 || fit(table, rows[at] as GridRow, [rest[0]?.[at] ?? '']) >= 0);
  return isHead && first.length > 1
    ? { headings: first, lines: rest, rows: places }
    : { lines: block, rows: places };
}

function readingOf(table: TableContent, top: number, block: string[][]): Reading | undefined {
  const cells = block.filter(
    (line, at) => at > 0 || block.length < 3 || !(NUMBERS.test(line[0] ?? '') && isNumbering(line.slice(1))),
  );
  const named = byName(table, cells) ?? byName(table, turned(cells));
  if (named) return named;
  const rows = gridRows(table).slice(top);
  const [across, down] = [byPlace(table, block, rows), byPlace(table, turned(block), rows)];
  if (!across || !down) return across ?? down;
  const lead = fitOf(table, across) - fitOf(table, down);
  // Where the cells do not tell, a spreadsheet's row that is as long as a whole column is one.
  return lead > 0 || (lead === 0 && top === 0 && across.rows.length === rows.length) ? across : down;
}

/** Puts a block of cells into the grid, from the cursor on, whichever way it runs. Columns are added as needed. */
export function pasteCells(
  table: TableContent,
  columns: GridColumn[],
  cursor: Cursor,
  block: string[][],
): Paste {
  const reading = readingOf(
    table,
    Math.max(0, cursor.row),
    block.map((cells) => cells.map(unguarded)),
  );
  if (!reading)
    return { refusal: 'Those cells need more rows than the table has from here. Add the conditions first.' };
  const { lines, rows, headings = [] } = reading;
  const spare = headings.filter((heading, at) => !rows[at] && !NUMBERS.test(heading));
  const unknown = spare.find((heading) => !REMARKS.test(heading));
  if (unknown)
    return {
      refusal: `The table has no row “${unknown}”. Add it first, or paste outside the grid to make a new table.`,
    };
  const stray = lines.flatMap((cells) =>
    cells.filter((cell, at) => cell && at > 0 && !rows[at] && !headings[at]),
  );
  if (stray.length > 0) return { refusal: `“${stray[0]}” has no heading, so nothing was pasted.` };
  if (lines.length === 0) return { refusal: 'Those are the table’s headings. Copy some rules with them.' };

  const edits = lines.map((cells, offset): TableEdit => {
    const column = columns[Math.max(0, cursor.column) + offset];
    const rule = structuredClone(column?.rule ?? blankRule(table, offset === 0 ? column?.when : undefined));
    rows.forEach((row, at) => {
      const text = cells[at] ?? '';
      if (row) rule[row.side][row.at] = text || (row.side === 'when' ? ANY_CELL : '');
      if (row?.side === 'then' && text) delete rule.closed;
    });
    const [only = '', ...more] = rule.then.filter(Boolean);
    const closed = more.length === 0 ? readClosed(only) : undefined;
    return { type: 'put-rule', rule: closed ? { ...rule, then: rule.then.map(() => ''), closed } : rule };
  });
  const notes = [
    ...(headings.length > 0 ? ['The headings were left out.'] : []),
    ...spare.map((heading) => `“${heading}” was taken for remarks.`),
  ];
  return { edits, note: notes.join(' ') };
}

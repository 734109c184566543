import { cellsOf, isDivider } from '../markdown/table-row';
import { hasWholeClause, headerScore } from './detect-columns';
import type { BacklogEntry } from './entry';
import { readRows } from './read-rows';
import { indexesIn, type Span } from './story-spans';
import type { Line } from './text-lines';

type Told = Span & { entry: BacklogEntry };

/** A Markdown row's cells as a sheet would have them. */
export function storyCells(row: string): string[] {
  return cellsOf(row).map((cell) => cell.replaceAll('\\|', '|').replace(/<br ?\/?>/g, '\n'));
}

function entriesIn([header, ...rows]: { line: number; cells: string[] }[], file: string): BacklogEntry[] {
  const names = header?.cells.map((name) => name.replaceAll('*', '').replace(/:$/, '')) ?? [];
  if (!header || headerScore(names) === 0) return [];
  const { entries } = readRows([{ rows: [{ ...header, cells: names }, ...rows] }], file, {});
  return entries.filter(({ draft }) => hasWholeClause(draft)).length * 2 < entries.length ? [] : entries;
}

function storiesIn(lines: Line[], { from, to }: Span, file: string): Told[] {
  const rows = lines
    .slice(from, to)
    .flatMap(({ raw }, at) => (isDivider(raw) ? [] : { line: from + at + 1, cells: storyCells(raw) }));
  // A card has the names of its fields down the side.
  const column = (at: number): (typeof rows)[number] => ({
    line: from + at,
    cells: rows.map(({ cells }) => cells[at] ?? ''),
  });
  const isCard =
    rows.every(({ cells }) => cells.length === 2) &&
    headerScore(
      column(0)
        .cells.slice(1)
        .map((name) => name.replaceAll('*', '')),
    ) > 0;
  if (isCard) return entriesIn([column(0), column(1)], file).map((entry) => ({ from, to, entry }));
  return entriesIn(rows, file).map((entry, at) => ({
    from: at === 0 ? from : entry.line - 1,
    to: entry.line,
    entry,
  }));
}

/** The stories in a document's tables: one in each row, or one in each card. */
export function storiesInTables(lines: Line[], span: Span, file: string): Told[] {
  const isRow = (at: number): boolean => lines[at]?.kind !== 'code' && /^\s*\|/.test(lines[at]?.raw ?? '');
  return indexesIn(lines, span, (_line, at) => isRow(at) && !isRow(at - 1)).flatMap((from) => {
    let to = from;
    while (isRow(to)) to++;
    return storiesIn(lines, { from, to }, file);
  });
}

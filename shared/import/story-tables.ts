import { cellsOf } from '../markdown/table-row';
import { quoted } from '../text/plain-text';
import { hasWholeClause, headerScore } from './detect-columns';
import type { BacklogEntry, BacklogNote } from './entry';
import { typeColumnOf } from './read-kind';
import { readRows } from './read-rows';
import { indexesIn, type Span } from './story-spans';
import type { Line } from './text-lines';

/** The stories of one table hold the same `note`. */
export interface Told {
  entry: BacklogEntry;
  note?: BacklogNote;
}

type Row = { line: number; cells: string[] };

/** A Markdown table's rows as a sheet would have them, from line `first` on. A row of only dashes, however few, is none. */
export function storyRows(lines: string[], first: number): Row[] {
  return lines.flatMap((text, at) => {
    const cells = cellsOf(text).map((cell) => cell.replaceAll('\\|', '|').replace(/<br ?\/?>/g, '\n'));
    return /^[\s|:-]*$/.test(text) ? [] : { line: first + at, cells };
  });
}

function toldIn([header, ...rows]: Row[], file: string, line: number): Told[] {
  const names = header?.cells.map((name) => name.replaceAll('*', '').replace(/:$/, '').trim()) ?? [];
  if (!header || headerScore(names) === 0) return [];
  const { entries, layout } = readRows([{ rows: [{ ...header, cells: names }, ...rows] }], file, {});
  if (entries.filter(({ draft }) => hasWholeClause(draft)).length * 2 < entries.length) return [];
  const read = [...Object.values(layout?.columns ?? {}).flat(), names[typeColumnOf(names)]];
  const unread = names.filter(
    (name, at) => name && !read.includes(name) && rows.some(({ cells }) => cells[at]?.trim()),
  );
  const message = `What this table has under ${unread.map((name) => quoted(name)).join(', ')} is left out.`;
  const note = unread.length > 0 ? { line, message } : undefined;
  return entries.map((entry) => ({ entry, note }));
}

function storiesIn(lines: Line[], { from, to }: Span, file: string): (Span & Told)[] {
  const rows = storyRows(
    lines.slice(from, to).map(({ raw }) => raw),
    from + 1,
  );
  // A card has the names of its fields down the side.
  const column = (at: number): Row => ({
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
  if (isCard) return toldIn([column(0), column(1)], file, from + 1).map((told) => ({ from, to, ...told }));
  return toldIn(rows, file, from + 1).map((told, at) => ({
    from: at === 0 ? from : told.entry.line - 1,
    to: told.entry.line,
    ...told,
  }));
}

/** The stories in a document's tables: one in each row, or one in each card. */
export function storiesInTables(lines: Line[], span: Span, file: string): (Span & Told)[] {
  const isRow = (at: number): boolean => lines[at]?.kind !== 'code' && /^\s*\|/.test(lines[at]?.raw ?? '');
  return indexesIn(lines, span, (_line, at) => isRow(at) && !isRow(at - 1)).flatMap((from) => {
    let to = from;
    while (isRow(to)) to++;
    return storiesIn(lines, { from, to }, file);
  });
}

import { Failure, type Place } from '../contract/failure';
import { composeDraft } from './compose-draft';
import {
  columnId,
  columnsByContent,
  columnsByName,
  hasWholeClause,
  headerScore,
  holdsStories,
  mapColumns,
  trackerOf,
} from './detect-columns';
import {
  asTag,
  type Backlog,
  type BacklogEntry,
  type BacklogFormat,
  type ColumnMap,
  type Field,
  type ReadOptions,
} from './entry';
import { withLineBreaks } from './escaped-breaks';
import { htmlToMarkdown, looksLikeHtml } from './html-to-markdown';
import { LIMITS, tooLarge } from './limits';
import { kindOf, typeColumnOf } from './read-kind';
import { looksLikeWiki, wikiToMarkdown } from './wiki-to-markdown';

interface Row {
  line: number;
  cells: string[];
}

interface Sheet {
  name?: string;
  rows: Row[];
}

const HEADER_REACH = 30;

const filled = ({ cells }: Row): string[] => cells.map((cell) => cell.trim()).filter(Boolean);
const quoted = (names: string[]): string => names.map((name) => `“${name}”`).join(', ');

function columnLetters(at: number): string {
  return (at < 26 ? '' : columnLetters(Math.floor(at / 26) - 1)) + String.fromCharCode(65 + (at % 26));
}

/** The header's place among the rows; -1 if the stories start at once. */
function findHeader(rows: Row[], wanted: string[]): number {
  const head = rows.slice(0, HEADER_REACH);
  const scores = head.map(({ cells }) => {
    const score = headerScore(cells) + cells.filter((cell) => wanted.includes(columnId(cell))).length;
    // A title such as "User stories" above the header is a row of one cell.
    return score && score + (new Set(cells.filter(Boolean)).size > 1 ? 0.5 : 0);
  });
  const best = Math.max(0, ...scores);
  if (best > 0) return scores.indexOf(best);
  const widest = Math.max(...head.map((row) => filled(row).length));
  const first = head.findIndex((row) => filled(row).length * 2 > widest);
  return head[first]?.cells.some((cell) => hasWholeClause(cell) || /\d/.test(cell)) ? -1 : first;
}

function chooseColumns(
  header: string[],
  rows: Row[],
  chosen: ReadOptions['columns'],
  place: Place,
): ColumnMap {
  const byName = columnsByName(header);
  const byContent = columnsByContent(
    header,
    rows.map(({ cells }) => cells),
  );
  const find = (wanted: string): string => {
    const name =
      header.find((name) => name === wanted) ?? header.find((name) => columnId(name) === columnId(wanted));
    if (name) return name;
    const message = `There is no column “${wanted}”. The columns are ${quoted([...new Set(header)])}.`;
    throw new Failure('not-found', message, place);
  };
  const columns = mapColumns((field) => chosen?.[field]?.map(find) ?? byName[field]);
  const used = Object.values(columns).flat();
  return mapColumns((field) =>
    chosen?.[field] || columns[field].length > 0
      ? columns[field]
      : byContent[field].filter((name) => !used.includes(name)),
  );
}

function asMarkdown(cell: string, format: BacklogFormat, place: Place): string {
  if (format === 'jira') return wikiToMarkdown(cell);
  if (looksLikeHtml(cell) && (format === 'azure' || cell.startsWith('<'))) return htmlToMarkdown(cell, place);
  return looksLikeWiki(cell) ? wikiToMarkdown(cell) : cell;
}

function keyOf(cell: string | undefined, format: BacklogFormat): Pick<BacklogEntry, 'key' | 'tracker'> {
  // Some tools write a whole number as 481.0.
  const id = asTag(cell ?? '').replace(/^(\d+)\.0$/, '$1');
  if (!id) return {};
  // A bare number makes a poor tag. AB is Azure Boards' own prefix.
  const key = /^\d+$/.test(id) ? `${format === 'azure' ? 'AB' : 'ID'}-${id}` : id;
  return format === 'sheet' ? { key } : { key, tracker: format };
}

/** `cellsOf` gives undefined for a part that has no column. */
function entryOf(
  cellsOf: (field: Field) => string[] | undefined,
  type: string | undefined,
  format: BacklogFormat,
  place: Required<Place>,
): BacklogEntry {
  const markdown = (field: Field): string[] | undefined =>
    cellsOf(field)?.map((cell) => asMarkdown(withLineBreaks(cell), format, place));
  const parts = {
    title: cellsOf('title')?.join(' '),
    description: markdown('description')?.join('\n\n'),
    criteria: markdown('criteria')?.join('\n'),
    actor: cellsOf('actor')?.join(' '),
    capability: cellsOf('capability')?.join(' '),
    benefit: cellsOf('benefit')?.join(' '),
    type,
  };
  const kind = kindOf(type ?? '');
  const tags = (cellsOf('tags') ?? []).flatMap((cell) => cell.split(/[;,]/).map(asTag)).filter(Boolean);
  return {
    ...composeDraft(parts),
    line: place.line,
    verbatim: false,
    ...keyOf(cellsOf('key')?.[0], format),
    ...(tags[0] && { tags }),
    ...(kind && { kind }),
    parts,
  };
}

function chooseSheet(sheets: Sheet[], wanted: string | undefined, file: string): Sheet {
  const score = ({ rows }: Sheet): number =>
    Math.max(0, ...rows.slice(0, HEADER_REACH).map(({ cells }) => headerScore(cells)));
  if (wanted === undefined || sheets[0]?.name === undefined)
    return [...sheets].sort((a, b) => score(b) - score(a))[0] ?? { rows: [] };
  const sheet = sheets.find(({ name }) => name?.toLowerCase() === wanted.toLowerCase());
  if (sheet) return sheet;
  const names = quoted(sheets.map(({ name = '' }) => name));
  throw new Failure('not-found', `There is no sheet “${wanted}”. The sheets are ${names}.`, { file });
}

/** Reads one sheet. Every row ends up as the header, a story or a note. */
export function readRows(sheets: Sheet[], file: string, options: ReadOptions): Backlog {
  const { name: sheet = '', rows } = chooseSheet(sheets, options.sheet, file);
  const wide = rows.find(({ cells }) => cells.length > LIMITS.columns);
  if (wide)
    throw tooLarge(`This row has more than the limit of ${LIMITS.columns.toLocaleString('en')} columns.`, {
      file,
      line: wide.line,
    });
  const headerAt = findHeader(
    rows,
    Object.values(options.columns ?? {})
      .flat()
      .map(columnId),
  );
  const headerRow = rows[headerAt];
  const body = rows.slice(headerAt + 1);
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), headerRow?.cells.length ?? 0);
  const header = Array.from({ length: width }, (_, at) => headerRow?.cells[at]?.trim() || columnLetters(at));
  const columns = chooseColumns(header, body, options.columns, { file, line: headerRow?.line });
  const places = new Map(
    Object.entries(columns).map(([field, names]) => [
      field,
      header.flatMap((name, at) => (names.includes(name) ? at : [])),
    ]),
  );
  const format = trackerOf(header);
  const sheetNames = sheets.flatMap(({ name }) => name ?? []);
  const backlog: Backlog = {
    format,
    entries: [],
    notes: [],
    layout: { names: [...new Set(header)], columns, sheet, sheets: sheetNames },
  };
  const note = (line: number | undefined, message: string): void =>
    void backlog.notes.push({ line, message });

  for (const other of sheetNames) if (other !== sheet) note(undefined, `The sheet “${other}” is left out.`);
  for (const row of rows.slice(0, Math.max(0, headerAt)))
    note(row.line, `“${filled(row)[0]?.slice(0, 60)}” stands above the header and is left out.`);
  if (!holdsStories(columns)) return backlog;

  const typeAt = typeColumnOf(header);
  for (const row of body) {
    const { line, cells } = row;
    const cellsOf = (field: Field): string[] | undefined =>
      columns[field].length > 0 ? places.get(field)?.flatMap((at) => cells[at]?.trim() || []) : undefined;
    const type = typeAt < 0 ? undefined : (cells[typeAt] ?? '');
    const entry = entryOf(cellsOf, type, format, { file, line });
    if (headerRow && filled(row).join() === filled(headerRow).join())
      note(line, 'This row repeats the header and is left out.');
    else if (!entry.draft)
      note(line, `“${filled(row)[0]?.slice(0, 60)}” has no title or description and is left out.`);
    else backlog.entries.push(entry);
    const beyond = filled({ line, cells: cells.slice(headerRow?.cells.length ?? width) })[0];
    if (beyond)
      note(
        line,
        `This row has more cells than the header, from “${beyond.slice(0, 40)}” on. A cell may lack its quotation marks.`,
      );
  }
  return backlog;
}

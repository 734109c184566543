import type { HitPolicy } from '../story/table';
import { readBoolean } from './literals';
import { fold, isAny, tidy } from './read-cell';

export interface GridRow {
  line: number;
  cells: string[];
}

/** A condition, an outcome or a remark: its heading and one cell for each rule. */
export interface Field {
  heading: string;
  cells: string[];
  /** The line of each cell. */
  lines: number[];
  role?: 'condition' | 'outcome';
}

export interface Layout {
  title?: string;
  hitPolicy?: HitPolicy;
  rulesAs: 'rows' | 'columns';
  fields: Field[];
}

const SAMPLE = 50;
const CONDITIONS = /^(conditions?|inputs?|when|if|given|causes?|bedingung(en)?):?$/i;
const OUTCOMES = /^(actions?|outcomes?|outputs?|results?|then|effects?|conclusions?|aktion(en)?):?$/i;
export const REMARKS =
  /^(notes?|comments?|remarks?|descriptions?|annotations?|explanation|rationale|why|meaning|definition)$/i;
const RULE_LABEL = /^(r|rule|regel|case|test|tc|t|c|column|scenario|#)? ?[-#]?\d+$/i;
const POLICIES: [RegExp, HitPolicy][] = [
  [/^(u|unique)$/i, 'unique'],
  [/^(a|any)$/i, 'any'],
  [/^(f|first( match)?( wins)?)$/i, 'first'],
  [/^(p|priority)$/i, 'priority'],
  [/^(c[+<>#]?|collect( \w+)?)$/i, 'collect'],
  [/^(r|rule[ -]order)$/i, 'rule-order'],
  [/^(o|output[ -]order)$/i, 'output-order'],
];

export const policyNamed = (word: string): HitPolicy | undefined =>
  POLICIES.find(([pattern]) => pattern.test(word.trim()))?.[1];

/** A hit policy as a title or a caption states it. */
export function statedPolicy(text: string): HitPolicy | undefined {
  const word = /hit[ -]?policy\W*((?:rule|output)[ -]order|\w+)/i.exec(text)?.[1];
  if (word) return policyNamed(word);
  return /first (match\w*( rule| row| column)?|rule that matches) (wins|applies)/i.test(text)
    ? 'first'
    : undefined;
}

const roleOf = (text: string): Field['role'] =>
  CONDITIONS.test(text) ? 'condition' : OUTCOMES.test(text) ? 'outcome' : undefined;
const filled = (cells: string[]): string[] => cells.filter((cell) => cell !== '');

export const isNumbering = (cells: string[]): boolean =>
  cells.length > 0 &&
  cells.every((cell) => RULE_LABEL.test(cell)) &&
  (cells.every((cell) => /^\D/.test(cell))
    ? new Set(cells).size === cells.length
    : cells.every((cell, at) => Number(cell) === at + 1));

export const looksLikeValue = (cell: string): boolean =>
  isAny(cell) ||
  (readBoolean(cell) !== undefined && cell.length > 1) ||
  /^[yn]$|^[<>≤≥[("=]|^\W{0,2}\d|^(under|over|up to|from) \W?\d|^not\(/i.test(cell);

/** How unlike a list of headings these cells are, from 0 to 1. */
function unlikeHeadings(cells: string[]): number {
  const seen = new Set<string>();
  const odd = cells.filter((cell) => looksLikeValue(cell) || seen.size === seen.add(fold(cell)).size);
  return odd.length / (cells.length || 1);
}

const kindOf = (cell: string): string =>
  readBoolean(cell) !== undefined ? 'answer' : looksLikeValue(cell) ? 'number' : 'word';

/** How many of these lines mix answers, numbers and words. The cells of one condition do not. */
const mixed = (lines: string[][]): number =>
  lines.filter((cells) => new Set(cells.filter((cell) => !isAny(cell)).map(kindOf)).size > 1).length /
  (lines.length || 1);

const repeatsWords = (lines: string[][]): boolean =>
  lines
    .map((cells) => cells.filter((cell) => kindOf(cell) === 'word'))
    .some((words) => new Set(words).size < words.length);

const transposed = (rows: string[][]): string[][] =>
  (rows[0] ?? []).map((_, column) => rows.map((cells) => cells[column] ?? ''));

/** Merged cells over a full line of headings, such as “Booking” over Room and Nights. */
function hasGroupsAbove([top = [], names = [], ...rules]: string[][]): boolean {
  const isMerged = top.some((cell, at) => at > 0 && (cell === '' || cell === top[at - 1]));
  const headings = names.map((name, at) => name || (top[at] ?? ''));
  return isMerged && rules.length > 1 && !filled(top).some(looksLikeValue) && unlikeHeadings(headings) === 0;
}

function orientation(rows: string[][]): Layout['rulesAs'] {
  const [top = []] = rows;
  if (hasGroupsAbove(rows) && orientation(rows.slice(1)) === 'rows') return 'rows';
  const left = rows.map(([cell = '']) => cell);
  if (isNumbering(left.slice(1)) && !isNumbering(top.slice(1))) return 'rows';
  if (isNumbering(filled(top.slice(1))) || (top.length > 3 && isNumbering(filled(top.slice(2)))))
    return 'columns';
  const [across, down] = [
    unlikeHeadings(top.slice(1, top.findLastIndex(Boolean) + 1)),
    unlikeHeadings(left.slice(1, SAMPLE)),
  ];
  const sample = rows.slice(0, SAMPLE);
  const [byRow, byColumn] = [sample.map((cells) => cells.slice(1)), transposed(sample.slice(1))];
  // Rules as rows are the common case, so they win whatever is in doubt.
  if (across < down || (across <= down + 0.5 && mixed(byRow) > mixed(byColumn))) return 'rows';
  if (across > down) return 'columns';
  if (roleOf(top.at(-1) ?? '') === 'outcome') return 'rows';
  if (roleOf(left.at(-1) ?? '') === 'outcome' || (mixed(byRow) === 0 && mixed(byColumn) > 0))
    return 'columns';
  return repeatsWords(byRow) && !repeatsWords(byColumn) ? 'columns' : 'rows';
}

/** "Conditions" and "Actions" over or beside the headings say which is which. */
function takeGroups(fields: Field[]): Field[] {
  const groups = filled(
    fields
      .map(({ heading }) => heading)
      .filter((heading) => !policyNamed(heading) && !/^(#|rules?|notes?|annotations?)$/i.test(heading)),
  );
  const namesFollow = fields.every(
    ({ heading, cells: [name = ''] }) => !roleOf(heading) || !looksLikeValue(name),
  );
  const roles = new Set(groups.map(roleOf));
  const repeats = fields.filter(({ heading }) => heading === '' || roleOf(heading)).length > roles.size;
  if (roles.has(undefined) || roles.size < 2 || !namesFollow || !repeats) return fields;
  let role: Field['role'];
  return fields.map(({ heading, cells: [name = '', ...cells], lines }) => {
    role = heading ? roleOf(heading) : role;
    return { heading: name || heading, cells, lines: lines.slice(1), role };
  });
}

/** A line of its own that says "Conditions" or "Actions" opens a section. */
function takeSections(fields: Field[]): Field[] {
  let role: Field['role'];
  return fields.flatMap((field, at) => {
    const texts = filled(field.cells);
    const bare = texts.every((cell) => cell === field.heading) || isNumbering(texts);
    if (!bare || !roleOf(field.heading) || at === fields.length - 1)
      return { ...field, role: field.role ?? role };
    role = roleOf(field.heading);
    return [];
  });
}

/** A grid with one condition down the side, one along the top and outcomes inside: its corner reads "Weight \ Zone". */
function matrix(rows: GridRow[]): Field[] | undefined {
  const [head, ...body] = rows;
  const names = head?.cells[0]?.split('\\').map((name) => name.trim());
  if (!head || names?.length !== 2 || names.includes('') || isNumbering(head.cells.slice(1)))
    return undefined;
  const rules = body.flatMap(({ line, cells }) =>
    head.cells.slice(1).map((top, at) => ({ line, cells: [cells[0] ?? '', top, cells[at + 1] ?? ''] })),
  );
  return [...names, 'Outcome'].map((heading, at) => ({
    heading,
    cells: rules.map(({ cells }) => cells[at] ?? ''),
    lines: rules.map(({ line }) => line),
    role: at < 2 ? 'condition' : 'outcome',
  }));
}

const REMARK =
  /^(#|\/\/|\* |(notes?|total|source|exported|generated|printed|page|version|author|last \w+|end of)\b)/i;

/** Finds the table in a grid of cells: what stands above and below it, and which way it runs. */
export function layOut(grid: GridRow[], rulesAs?: Layout['rulesAs']): Layout {
  let rows = grid
    .map(({ line, cells }) => ({ line, cells: cells.map((cell) => tidy(cell)) }))
    .filter(
      ({ cells }) =>
        cells.some((cell) => cell !== '') && !cells.every((cell) => /^(:?[-=]{3,}:?|```\w*)?$/.test(cell)),
    );
  const widest = rows.reduce((most, { cells }) => Math.max(most, filled(cells).length), 0);
  const isCaption = ({ cells }: GridRow): boolean => {
    const texts = [...new Set(filled(cells))];
    if (texts.length > 1 && texts.every(roleOf)) return false;
    const labelled = texts.length === 2 && widest > 2 && /:$|^hit.?policy$/i.test(texts[0] ?? '');
    return (
      texts.length === 1 ||
      labelled ||
      (texts.length < widest &&
        ((REMARK.test(texts[0] ?? '') && texts[0] !== '#') || texts.length * 2 < widest))
    );
  };
  // However few the groups are over a wide table, they are no title.
  const isGroups = (row: GridRow, at: number): boolean =>
    new Set(filled(row.cells)).size > 1 &&
    !REMARK.test(filled(row.cells)[0] ?? '') &&
    !/:$|^hit.?policy$/i.test(filled(row.cells)[0] ?? '') &&
    row.cells.findLastIndex(Boolean) > row.cells.findIndex(Boolean) + 1 &&
    hasGroupsAbove(rows.slice(at, at + 4).map(({ cells }) => cells.slice(row.cells.findIndex(Boolean))));
  const start = rows.findIndex((row, at) => !isCaption(row) || isGroups(row, at));
  const captions = rows
    .slice(0, Math.max(0, start))
    .map(({ cells }) => [...new Set(filled(cells))].join(' '));
  rows = start < 0 ? [] : rows.slice(start);
  for (let last = rows.at(-1); last; last = rows.at(-1)) {
    const [text = '', ...more] = new Set(filled(last.cells));
    const prose = more.length === 0 && (REMARK.test(text) || /\p{L}\.$/u.test(text) || statedPolicy(text));
    if (!prose && !/^total:?$/i.test(text)) break;
    captions.push(text);
    rows.pop();
  }

  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), 0);
  const used = Array.from({ length: width }, (_, at) => at).filter((at) =>
    rows.some(({ cells }) => cells[at]),
  );
  // Remarks can stand beside numbered rules.
  const labels = used.map((at) => rows[0]?.cells[at] ?? '');
  if (REMARKS.test(labels.at(-1) ?? '') && isNumbering(labels.slice(1, -1))) used.pop();
  const header = rows[0]?.cells.join('\n');
  rows = rows
    .filter(({ cells }, at) => at === 0 || cells[0] !== rows[0]?.cells[0] || cells.join('\n') !== header)
    .map(({ line, cells }) => ({ line, cells: used.map((at) => cells[at] ?? '') }));
  const above = {
    title: captions
      .slice(0, start)
      .find((text) => !/^hit.?policy/i.test(text) && !/^rules?$/i.test(text) && !roleOf(text)),
    hitPolicy: statedPolicy([...captions, rows[0]?.cells[0]].join('\n')),
  };
  const crossed = rulesAs ? undefined : matrix(rows);
  if (crossed) return { ...above, rulesAs: 'rows', fields: crossed };

  const texts = rows.map(({ cells }) => cells);
  const lines = rows.slice(1).map(({ line }) => line);
  const byRows = transposed(texts).map(([heading = '', ...cells]) => ({ heading, cells, lines }));
  const grouped = takeGroups(byRows);
  const way = rulesAs ?? (grouped === byRows ? orientation(texts) : 'rows');
  const byColumns = (): Field[] =>
    rows.map(({ line, cells: [heading = '', ...cells] }) => ({
      heading,
      cells,
      lines: cells.map(() => line),
    }));
  return { ...above, rulesAs: way, fields: way === 'rows' ? grouped : takeSections(takeGroups(byColumns())) };
}

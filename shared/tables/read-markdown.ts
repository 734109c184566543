import { statedPolicy, type GridRow } from './grid-layout';
import { readGrid, type FoundTable, type ReadOptions } from './read-grid';

export interface MarkdownTable extends FoundTable {
  /** The table's lines, verbatim. */
  quote: string;
}

const DIVIDER = /^\|?( *:?-+:? *\|)*( *:?-+:? *)\|?$/;
const ENTITIES: Record<string, string> = {
  lt: '<',
  gt: '>',
  amp: '&',
  quot: '"',
  nbsp: ' ',
  le: '≤',
  ge: '≥',
  ndash: '–',
};

const content = (line: string): string => line.replace(/^(\s*> )*/, '').trim();

function plain(markdown: string): string {
  const text = markdown.trim().replace(/<br ?\/?>/gi, ' ');
  const code = /^`([^`]+)`$/.exec(text)?.[1];
  if (code) return code.replaceAll('\\|', '|');
  return text
    .replace(/^(\*\*|__|\*|_)(?=[^\s*_])(.*[^\s\\])\1$/, '$2')
    .replace(
      /\\([!-/:-@[-`{-~])|&(\w+);|`([^`]+)`/g,
      (whole, escaped?: string, entity?: string, inCode?: string) =>
        escaped ??
        inCode ??
        (entity && Object.hasOwn(ENTITIES, entity) ? ENTITIES[entity] : undefined) ??
        whole,
    );
}

function cellsOf(line: string, jiraHeader: boolean): string[] {
  const text = (jiraHeader ? line.replaceAll('||', '|') : line).replace(/^\|/, '');
  const cells = Array.from(text.matchAll(/((?:\\.|[^|\\]|\\$)*)(?:\||$)/g), ([, cell = '']) => plain(cell));
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

/** The heading or short lead-in right above a table, or else the heading of its section. */
function titleAbove(lines: string[], start: number): { name?: string; lead: string } {
  const before = lines
    .slice(Math.max(0, start - 40), start)
    .map(content)
    .filter(Boolean);
  const lead = before.slice(-2).filter((line) => !line.includes('|'));
  const last = lead.filter((line) => !/^\W*hit.?policy/i.test(line)).at(-1) ?? '';
  const heading = /^(?:#+|h\d\.) (.+?)[ #]*$/;
  const caption =
    /^(\*\*.+\*\*:?|[^.|]{1,50}:)$/.test(last) && !/^(acceptance criteria|examples?|notes?):$/i.test(last);
  const text = caption
    ? last
    : before
        .map((line) => heading.exec(line)?.[1])
        .filter(Boolean)
        .at(-1);
  return { name: text && plain(text.replace(/:$/, '')).replace(/:$/, ''), lead: lead.join('\n') };
}

/** The decision tables in Markdown or Jira markup. A Gherkin table has no divider under its headings, so it is none. */
export function readMarkdownTables(
  text: string,
  options: ReadOptions & { file?: string; name?: string } = {},
): MarkdownTable[] {
  const starts = [0, ...Array.from(text.matchAll(/\r\n?|\n/g), ({ index, 0: end }) => index + end.length)];
  const lines = text.split(/\r\n?|\n/);
  const found: MarkdownTable[] = [];
  for (let at = 0; at < lines.length - 1; at++) {
    const [head, next] = [content(lines[at] ?? ''), content(lines[at + 1] ?? '')];
    const divided = head.includes('|') && next.includes('|') && DIVIDER.test(next);
    const jira = !divided && /^\|\|.+\|\|$/.test(head);
    if (!divided && !jira) continue;

    const start = at;
    const rows: GridRow[] = [{ line: at + 1, cells: cellsOf(head, jira) }];
    for (at += jira ? 1 : 2; lines[at]?.includes('|'); at++)
      rows.push({ line: at + 1, cells: cellsOf(content(lines[at] ?? ''), false) });
    at -= 1;
    const width = cellsOf(jira ? head : next, jira).length;
    const overlong = rows.filter(({ cells }) => cells.splice(width).length > 0);
    const { name, lead } = titleAbove(lines, start);
    const table = readGrid(rows, {
      ...options,
      file: options.file ?? 'draft',
      name: name ?? options.name ?? '',
      hitPolicy: options.hitPolicy ?? statedPolicy(lead),
    });
    if (!table) continue;
    for (const { line } of overlong)
      table.notes.push(
        `Line ${line} has more cells than the headings. The rest was left out, as Markdown shows it.`,
      );
    table.table.name ||= table.table.outcomes[0]?.name ?? 'Decision';
    found.push({ ...table, quote: text.slice(starts[start], (starts[at] ?? 0) + (lines[at]?.length ?? 0)) });
  }
  return found;
}

import { splitLines, type Line } from '../markdown/lines';
import { unescaped } from '../markdown/parse';
import { cellsOf } from '../markdown/table-row';
import { statedPolicy, type GridRow } from './grid-layout';
import { readGrid, type FoundTable, type ReadOptions } from './read-grid';

export interface MarkdownTable extends FoundTable {
  /** The table's lines, verbatim. */
  quote: string;
}

const DIVIDER = /^\|?( *:?-+:? *\|)*( *:?-+:? *)\|?$/;

const content = (line?: Line): string => line?.text.replace(/^(\s*> )*/, '').trim() ?? '';

function plain(markdown: string): string {
  const text = markdown.trim().replace(/<br ?\/?>/gi, ' ');
  const code = /^`([^`]+)`$/.exec(text)?.[1];
  if (code) return code.replaceAll('\\|', '|');
  return unescaped(text.replace(/^(\*\*|__|\*|_)(?=[^\s*_])(.*[^\s\\])\1$/, '$2'));
}

function valuesOf(row: string, jiraHeader: boolean): string[] {
  const cells = cellsOf(jiraHeader ? row.replaceAll('||', '|') : row).map(plain);
  while (cells.at(-1) === '') cells.pop();
  return cells;
}

/** The heading or short lead-in right above a table, or else the heading of its section. */
function titleAbove(lines: Line[], start: number): { name?: string; lead: string } {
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
  const lines = splitLines(text);
  const found: MarkdownTable[] = [];
  for (let at = 0; at < lines.length - 1; at++) {
    const [head, next] = [content(lines[at]), content(lines[at + 1])];
    const divided = head.includes('|') && next.includes('|') && DIVIDER.test(next);
    const jira = !divided && /^\|\|.+\|\|$/.test(head);
    if (!divided && !jira) continue;

    const start = at;
    const rows: GridRow[] = [{ line: at + 1, cells: valuesOf(head, jira) }];
    for (at += jira ? 1 : 2; lines[at]?.text.includes('|'); at++)
      rows.push({ line: at + 1, cells: valuesOf(content(lines[at]), false) });
    at -= 1;
    const width = valuesOf(jira ? head : next, jira).length;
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
    found.push({ ...table, quote: text.slice(lines[start]?.start, lines[at]?.end) });
  }
  return found;
}

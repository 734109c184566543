import { fenced, tableLines } from '../markdown/print';
import { cellsOf, isDivider } from '../markdown/table-row';

const LITERAL_OPENING = /\{(code|noformat)(?::([^{}\n]{0,200}))?\}/g;
const WRAPPERS = /\{(?:color|quote|anchor)(?::[^{}\n]{0,200})?\}/g;
const PANEL = /\{(?:panel|info|note|tip|warning)(?::([^{}\n]{0,200}))?\}/g;

/** Jira takes a mark for a style only at the edges of words, so `a*b` and `snake_case` are text. */
function styled(mark: string): RegExp {
  return new RegExp(
    `(?<![^\\s([|>])${mark}(?![\\s${mark}])([^${mark}\\n]{1,500})(?<!\\s)${mark}(?![^\\s.,:;!?)\\]|])`,
    'g',
  );
}
const BOLD = styled('\\*');
const UNDERLINED = styled('\\+');

function inline(text: string): string {
  const pieces = text.split(/\{\{(.{1,500}?\}{0,5})\}\}/);
  const prose = (piece: string): string =>
    piece
      .replace(/\{([*_+])\}/g, '$1')
      .replace(/!([^\s!|][^!|\n]{0,200}\.(?:png|jpe?g|gif|svg|webp))(?:\|[^!\n]{0,200})?!/gi, '(image: $1)')
      .replace(
        /\[([^[\]|\n]{0,500})\|((?:https?|mailto):[^[\]|\s]{1,2000})(?:\|[\w-]{1,20})?\]/g,
        (_link, label: string, url: string) => (label && label !== url ? `[${label}](${url})` : url),
      )
      .replace(/\[(https?:[^[\]|\s]{1,2000})\]/g, '$1')
      .replace(/\[~([^[\]\s]{1,200})\]/g, '@$1')
      .replace(/\[\^([^[\]\n]{1,200})\]/g, '(attachment: $1)')
      .replace(BOLD, '**$1**')
      .replace(UNDERLINED, '$1')
      .replace(/(?<![^\s])\\([[\]{}*!_#+-])|\\([\]}])/g, '$1$2');
  return pieces.map((piece, at) => (at % 2 ? `\`${piece}\`` : prose(piece))).join('');
}

/** Headings stand between double bars, and two backslashes break a line. */
function wikiCells(row: string): string[] {
  return cellsOf(
    inline(row).replace(/\\\||\\\\|\|\|/g, (found) => ({ '||': '|', '\\\\': ' ' })[found] ?? found),
  );
}

function blocks(wiki: string): string {
  const lines: string[] = [];
  const table: string[][] = [];
  const counts: number[] = [];
  const titled = (_panel: string, settings = ''): string =>
    /title=([^|]+)/.exec(settings)?.[1]?.concat(':\n') ?? '';
  for (const line of [...wiki.replace(WRAPPERS, '').replace(PANEL, titled).split('\n'), '']) {
    if (/^\s*\|/.test(line)) {
      if (!(isDivider(line) && line.includes('---'))) table.push(wikiCells(line));
      continue;
    }
    lines.push(...tableLines(table.splice(0)));
    const [, marks = '', item = ''] = /^\s*([*#-]{1,8})\s+(\S.*)$/.exec(line) ?? [];
    counts.length = marks.length;
    if (marks) {
      const count = marks.endsWith('#') ? (counts[marks.length - 1] ?? 0) + 1 : 0;
      counts[marks.length - 1] = count;
      lines.push(`${'   '.repeat(marks.length - 1)}${count ? `${count}.` : '-'} ${inline(item)}`);
    } else {
      const headed = line.replace(
        /^\s*h([1-6])\.\s*/,
        (_heading, depth: string) => `${'#'.repeat(Number(depth))} `,
      );
      lines.push(inline(headed.replace(/^\s*bq\.\s/, '> ')).replace(/(?<!\S)\\\\(?:\s|$)/g, '\n'));
    }
  }
  return lines.slice(0, -1).join('\n');
}

/** Jira's wiki markup as Markdown. Marks that it does not know stay as they are. */
export function wikiToMarkdown(wiki: string): string {
  const parts: string[] = [];
  let from = 0;
  for (const { index = 0, 0: opening, 1: macro, 2: settings = '' } of wiki.matchAll(LITERAL_OPENING)) {
    if (index < from) continue;
    const closing = wiki.indexOf(`{${macro}}`, index + opening.length);
    const end = closing < 0 ? wiki.length : closing;
    const code = wiki.slice(index + opening.length, end).replace(/^[ \t]*\n/, '');
    parts.push(blocks(wiki.slice(from, index)).trim(), fenced(code, /^\w+$/.test(settings) ? settings : ''));
    from = end + `{${macro}}`.length;
  }
  return [...parts, blocks(wiki.slice(from)).trim()].filter(Boolean).join('\n');
}

/** Markup that neither Markdown nor prose would hold. */
export function looksLikeWiki(text: string): boolean {
  return /^h[1-6]\. |^\|\||\{(?:code|noformat|panel|quote|color)[:}]/m.test(text);
}

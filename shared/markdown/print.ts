import { withUnixLineEndings } from '../text/decode-text';

const PUNCTUATION = '[!-/:-@[-`{-~]';
const CODE_SPAN = '`[^`\\n]+`';
// Only what Markdown would act on is escaped, so that the file still reads well in an editor.
const INLINE = new RegExp(
  `(${CODE_SPAN})|\\\\(?=${PUNCTUATION}|$)|[\`*~|]|<(?=[a-z/!?])|&(?=#?\\w+;)|\\](?=[(:])|(?<![a-z0-9])_|_(?![a-z0-9])`,
  'gi',
);
const ESCAPED = new RegExp(`\\\\(${PUNCTUATION})|${CODE_SPAN}`, 'g');

export function oneLine(text: string): string {
  return text.replace(/\s+/g, ' ').trim();
}

function escapeLine(line: string): string {
  return line
    .replace(INLINE, (found, code?: string) => code ?? `\\${found}`)
    .replace(/^(\s*)([#>=+-]|\[|<(?=<))/, '$1\\$2')
    .replace(/^(\s*\d+)([.)])(?=\s|$)/, '$1\\$2');
}

/** Text as one line of Markdown that shows exactly those words. */
export function inline(text: string): string {
  return escapeLine(oneLine(text));
}

/** Text for a cell or a heading, where backticks are characters and “> 5” starts no quotation. */
export function escapeMarkdown(text: string): string {
  return oneLine(text).replace(
    /[\\|`*]|(?<![\p{L}\d])_|_(?![\p{L}\d])|<(?=[a-z/!?])|&(?=#?\w+;)|(?<=\])\(/giu,
    '\\$&',
  );
}

/** Text as Markdown paragraphs, in which no line can pass for a heading, a tick or a fence. */
export function paragraphs(text: string): string {
  return withUnixLineEndings(text).trim().split('\n').map(escapeLine).join('\n');
}

/** The reverse of `inline`. */
export function plainText(markdown: string): string {
  return oneLine(markdown).replace(ESCAPED, (found, character?: string) => character ?? found);
}

export function fenced(text: string, language = 'text'): string {
  const longest = (text.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length), 2);
  const fence = '`'.repeat(longest + 1);
  return `${fence}${language}\n${withUnixLineEndings(text).trimEnd()}\n${fence}`;
}

export function prefixLines(text: string, prefix: string): string {
  return text
    .split('\n')
    .map((line) => (line ? prefix + line : prefix.trimEnd()))
    .join('\n');
}

/** A verbatim quotation. Text with a layout of its own goes in a block that keeps it. */
export function quotation(text: string): string {
  const trimmed = text.trim();
  return prefixLines(/[\r\n]/.test(trimmed) ? fenced(trimmed) : escapeLine(trimmed), '> ');
}

export function bullets(lines: string[]): string {
  return lines.map((line) => `- ${line}`).join('\n');
}

/** The lines of a table of Markdown cells, headings first. Columns are aligned up to `widest` characters. */
export function tableLines(rows: string[][], widest = 0): string[] {
  const [head, ...body] = rows.map((cells) =>
    cells.map((cell) => oneLine(cell).replace(/\\.|\|/g, (found) => (found === '|' ? '\\|' : found))),
  );
  if (!head) return [];
  const widths = head.map((_, at) =>
    Math.min(
      widest,
      [head, ...body].reduce((most, cells) => Math.max(most, cells[at]?.length ?? 0), 3),
    ),
  );
  return [head, widths.map((width) => '-'.repeat(width || 3)), ...body].map(
    (cells) => `| ${cells.map((cell, at) => cell.padEnd(widths[at] ?? 0)).join(' | ')} |`,
  );
}

/** Joins the blocks that have content. */
export function blocks(...parts: (string | false | null | undefined)[]): string {
  return parts.filter(Boolean).join('\n\n');
}

import { escapeCell, escapeDocString } from './escape';
import { keywordOf, type BlockKind } from './keywords';
import type { Argument } from './step-data';

/** An empty line stays empty. */
export function indented(lines: string[], indent = '  '): string[] {
  return lines.map((line) => line && indent + line);
}

export function languageLine(language: string): string {
  return `# language: ${language}`;
}

/** One line, or none where there are no tags. */
export function tagLines(tags: string[]): string[] {
  return tags.length > 0 ? [tags.join(' ')] : [];
}

export function headingLine({ keyword, name }: { keyword: string; name: string }): string {
  return `${keyword}: ${name}`.trimEnd();
}

/** A heading with the keyword that the app writes. */
export function titleLine(language: string, kind: BlockKind, name = ''): string {
  return headingLine({ keyword: keywordOf(language, kind), name });
}

function widthOf(cell: string): number {
  return [...cell].length;
}

/** Rows of cells, already escaped, with their columns lined up. */
export function alignRows(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  const pad = (cell: string, at: number): string =>
    ` ${cell}${' '.repeat((widths[at] ?? 0) - widthOf(cell))} |`;
  return rows.map((row) => `|${row.map(pad).join('')}`);
}

export function tableLines(rows: string[][]): string[] {
  return alignRows(rows.map((row) => row.map(escapeCell)));
}

export function docStringLines(content: string, mediaType = '', delimiter = '"""'): string[] {
  const lines = content ? escapeDocString(content, delimiter).split('\n') : [];
  return [delimiter + mediaType, ...lines, delimiter];
}

export function stepLines({ keyword, text }: { keyword: string; text: string }, data: Argument[]): string[] {
  const below = data.flatMap((argument) =>
    'table' in argument ? tableLines(argument.table) : docStringLines(argument.docString, argument.mediaType),
  );
  // A line break can come from an Examples cell, and would end the step.
  return [keyword + text.replaceAll('\n', ' '), ...indented(below)];
}

import type { Excerpt } from '../../shared/briefs/triage';
import { parseMarkdown } from '../../shared/markdown/parse';
import { withUnixLineEndings } from '../../shared/text/decode-text';

const LONGEST = 700;
export const PROSE = /\.(md|markdown|mdx|txt|text|rst|adoc)$/i;

export interface Piece extends Omit<Excerpt, 'rank'> {
  /** It was cut from a longer block. */
  partial?: boolean;
}

interface Row {
  line: number;
  text: string;
}

/** Cuts a block at line ends, and a minified line where it must. */
function cut(rows: Row[]): Row[] {
  const pieces: Row[] = [];
  for (const { line, text } of rows) {
    const last = pieces.at(-1);
    if (last && last.text.length + text.length < LONGEST) last.text += `\n${text}`;
    else {
      const parts = text.match(new RegExp(`.{1,${LONGEST}}(?=\\s|$)|.{1,${LONGEST}}`, 'gs')) ?? [];
      pieces.push(...parts.map((part) => ({ line, text: part })));
    }
  }
  return pieces;
}

/** The keys that enclose each line of a schema or an API file, by indentation, such as `paths › /loans › post`. */
function enclosingKeys(lines: string[]): string[] {
  const open: { indent: number; key: string }[] = [];
  return lines.map((text) => {
    const indent = text.search(/\S/);
    while (indent >= 0 && (open.at(-1)?.indent ?? -1) >= indent) open.pop();
    const above = open.map(({ key }) => key).join(' › ');
    const key = text
      .trim()
      .slice(0, 60)
      .replace(/["'{[:]/g, '');
    if (key.trim()) open.push({ indent, key: key.trim() });
    return above;
  });
}

/** A file as passages short enough to quote: its paragraphs, each with the heading or the keys above it. */
export function splitPassages(file: string, source: string): Piece[] {
  const lines = withUnixLineEndings(source).split('\n');
  const keys = PROSE.test(file) ? undefined : enclosingKeys(lines);
  const headings = keys ? [] : parseMarkdown(source).filter(({ type }) => type === 'heading');
  // Only those with marks: a header between “---” lines would pass for an underlined one.
  const titles = new Map(
    headings.flatMap(({ line, start, text }) => (source[start] === '#' ? [[line, text]] : [])),
  );
  const passages: Piece[] = [];
  let heading: string | undefined;
  let block: Row[] = [];
  const endBlock = (): void => {
    const pieces = cut(block);
    for (const { line, text } of pieces)
      passages.push({ file, line, text, heading: keys?.[line - 1] || heading, partial: pieces.length > 1 });
    block = [];
  };
  for (const [at, text] of lines.entries()) {
    const title = titles.get(at + 1);
    if (title || !text.trim()) endBlock();
    else block.push({ line: at + 1, text });
    if (title) heading = title;
  }
  endBlock();
  return passages;
}

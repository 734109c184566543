// Code, a quoted escape, one that stands alone between words, and paths: there `\n` is no line break.
const MEANT_AS_WRITTEN = [
  /`[^`]*`|(?<quote>["'])(?:\\[rn])+\k<quote>/,
  /(?<=\w )(?:\\r)?\\n(?=[ ,.] ?\p{Ll}|[.,]?$)/u,
  /(?<!\w)[A-Za-z]:(?!\\n[^\p{Ll}]|\\r\\n)(?:\\(?!n[^\p{Ll}])[^\s\\]+)+/u,
  /(?<!\\)\\\\[^\s\\]+(?:\\(?!n[^\p{Ll}])[^\s\\]+)*/u,
];
const BREAK = /(?<lineBreak>(?:\\r)?\\n)/;
const PIECES = new RegExp([...MEANT_AS_WRITTEN, BREAK].map(({ source }) => source).join('|'), 'gu');

/** Some exporters write a cell's line breaks as `\n`. A cell with a real one was not written so. */
export function withLineBreaks(cell: string): string {
  if (!cell.includes('\\n') || cell.includes('\n')) return cell;
  return cell.replace(PIECES, (piece, _quote, lineBreak) => (lineBreak ? '\n' : piece)).trim();
}

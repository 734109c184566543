const CARRIES_ON =
  /(?:,|\b(?:the|an?|to|of|in|on|at|by|for|from|with|without|and|or|my|our|their|that|I|we|can|not|is|are|be))$/;

const wrapsAt = (line: string, next = ''): boolean => /[\p{L},]$/u.test(line) && /^\s*\p{Ll}/u.test(next);

/** Whether a line was broken to fit a width, and not because its writer had finished it. */
function isWrapped(lines: string[], at: number): boolean {
  const [line = '', next = ''] = lines.slice(at);
  const [word = ''] = next.split(' ');
  const indentOf = (text: string): number => text.length - text.trimStart().length;
  if (indentOf(next) > indentOf(line) || CARRIES_ON.test(line) || /^\s*(?:\S+ ){0,2}\S+\.$/.test(next))
    return true;
  if (/^\s*(?:and|or|but|of|to|with|without|in|on|at|by|for|from|that|which)\b/.test(next)) return true;
  const fillsWidth = [72, 80, 100, 120].some(
    (width) => line.length <= width + 2 && line.length + word.length >= width,
  );
  const isLikeOthers = lines.some(
    (other, row) =>
      row !== at &&
      other.length > 50 &&
      Math.abs(other.length - line.length) < 15 &&
      wrapsAt(other, lines[row + 1]),
  );
  return isLikeOthers || (fillsWidth && /^[^.]*\.(?: \p{Lu}.*)?$/u.test(next));
}

/** The benefit completes a clause, so it ends with its line, unless the text is evidently wrapped. */
export function benefitLength(text: string, from: number, longest: number): number {
  const start = text.lastIndexOf('\n', Math.max(0, from - 500)) + 1;
  const rows = text.slice(start, from + longest + 500).split('\n');
  const lines = rows.map((row) => row.trimEnd());
  let end = start - 1;
  for (const [at, row] of rows.entries()) {
    end += row.length + 1;
    if (end >= from + longest) break;
    if (end > from && /\p{L}/u.test(text.slice(from, end)) && !isWrapped(lines, at)) return end - from;
  }
  return longest;
}

const PLAIN = /^(-|[-+]?\d+(\.\d+)?)$/;
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r])/;
// A spreadsheet opens 1-5 as a date, 007 as 7, and rounds a long code.
const REWRITTEN = /^(\d\d? ?[-/] ?\d\d?|0\d+|\d{16,}|\d+e\d+)$/i;

export const runsAsFormula = (text: string): boolean => FORMULA.test(text) && !PLAIN.test(text);

function isAtRisk(text: string): boolean {
  const bare = text.replace(/^'+/, '');
  return runsAsFormula(bare) || REWRITTEN.test(bare);
}

/** An apostrophe keeps a spreadsheet from running or rewriting the text. */
export const guarded = (text: string): string => (isAtRisk(text) ? `'${text}` : text);

export const unguarded = (text: string): string =>
  text.startsWith("'") && isAtRisk(text) ? text.slice(1) : text;

export function csvLine(cells: string[]): string {
  const field = (text: string): string =>
    /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return `${cells.map(field).join(',')}\r\n`;
}

export function escapeCell(value: string): string {
  return value.replace(/[\\|]/g, '\\$&').replaceAll('\n', '\\n');
}

/** A row's cells as they are written, escapes and all. */
export function writtenCells(row: string): string[] {
  const cells = row.slice(1).match(/(?:\\[^]|[^\\|])*\|/gy) ?? [];
  return cells.map((cell) => cell.slice(0, -1).replace(/^[ \t\u00a0]+|[ \t\u00a0]+$/g, ''));
}

/** A doc string's content, such that no line of it closes the doc string. */
export function escapeDocString(content: string, delimiter: string): string {
  return content.replaceAll(delimiter, delimiter.replace(/./g, '\\$&'));
}

/** Text that cannot start a line of its own, and so cannot become a tag, a step or a scenario. */
export function oneLine(text: string): string {
  return text.replace(/ *(?:[^\P{Cc}\t]|[\u2028\u2029])[\s\p{Cc}]*/gu, ' ').trim();
}

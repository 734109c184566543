/**
 * A row's cells, with their escapes. The parser knows a table only by a divider that fits its headings, and
 * drops surplus cells unseen; people write neither kind with such care.
 */
export function cellsOf(row: string): string[] {
  const cells = row
    .trim()
    .replace(/^\|/, '')
    .matchAll(/(?!$)((?:\\[^]?|[^|\\])*)\|?|^$/g);
  return Array.from(cells, ([, cell = '']) => cell.trim());
}

/** The row of dashes under a table's headings. */
export function isDivider(row: string): boolean {
  return /^[\s|:-]+$/.test(row) && row.includes('--');
}

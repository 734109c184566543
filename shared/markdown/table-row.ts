/**
 * A row's cells, with their escapes. The parser knows a table only by a divider that fits its headings, and
 * drops surplus cells unseen, which will not do for tables that people type.
 */
export function cellsOf(row: string): string[] {
  const text = row.trim().replace(/^\|/, '');
  const cells: string[] = [];
  let from = 0;
  for (const { 0: found, index = 0 } of text.matchAll(/\\.|\|/g)) {
    if (found !== '|') continue;
    cells.push(text.slice(from, index).trim());
    from = index + 1;
  }
  return from > 0 && from === text.length ? cells : [...cells, text.slice(from).trim()];
}

/** The row of dashes under a table's headings. */
export function isDivider(row: string): boolean {
  return /^[\s|:-]+$/.test(row) && row.includes('--');
}

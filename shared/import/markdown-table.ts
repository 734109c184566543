/** The first row is the header. */
export function markdownTable(rows: string[][]): string[] {
  const line = (cells: string[]): string =>
    `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').trim().replaceAll('|', '\\|')).join(' | ')} |`;
  const [header, ...body] = rows;
  return header ? [line(header), line(header.map(() => '---')), ...body.map(line)] : [];
}

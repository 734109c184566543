export interface SheetRow {
  /** The line on which the row starts, or its row number in a workbook. */
  line: number;
  cells: string[];
}

export interface Sheet {
  /** A worksheet's name. Delimited text has none. */
  name?: string;
  /** What separates the cells of delimited text. */
  delimiter?: string;
  /** Without the empty rows. Rows can differ in length. */
  rows: SheetRow[];
}

export function hasContent({ cells }: SheetRow): boolean {
  return cells.some((cell) => cell.trim() !== '');
}

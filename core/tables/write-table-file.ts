import { Failure } from '../../shared/contract/failure';
import type { TableContent } from '../../shared/story/table';
import { csvLine, guarded } from '../../shared/tables/spreadsheet-text';
import type { TableFormat } from '../../shared/tables/table-files';
import { tableSheet } from '../../shared/tables/table-sheet';
import { writeWorkbook } from '../sheets/write-workbook';
import { writeDmn } from './write-dmn';

// Without it, Excel does not read the file as UTF-8.
const BYTE_ORDER_MARK = '\ufeff';

/** A file that `readTableFile` reads back as the same tables. */
export function writeTableFile(tables: TableContent[], format: TableFormat): Uint8Array {
  const [first, second] = tables;
  if (!first) throw new Failure('not-found', 'There is no decision table to save.');
  if (format === 'dmn') return Buffer.from(writeDmn(tables));
  if (format === 'csv') {
    if (second) throw new Failure('invalid-input', 'CSV holds one table. Save these as xlsx or DMN.');
    return Buffer.from(
      BYTE_ORDER_MARK +
        tableSheet(first)
          .rows.map((cells) => csvLine(cells.map(guarded)))
          .join(''),
    );
  }
  // A workbook's cells are text already. Only an apostrophe of the user's own must be told from a guard.
  const kept = (cell: string): string => (cell.startsWith("'") ? guarded(cell) : cell);
  return writeWorkbook(
    tables.map((table) => {
      const { rows, headings } = tableSheet(table);
      return { name: table.name, rows: rows.map((cells) => cells.map(kept)), headings };
    }),
  );
}

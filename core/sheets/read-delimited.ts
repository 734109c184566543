import { parse } from 'csv-parse/sync';
import { Failure } from '../../shared/contract/failure';
import { withUnixLineEndings } from '../../shared/text/decode-text';
import { hasContent, type Sheet, type SheetRow } from './sheet';

// In order of preference: a comma inside a cell is far more common than a tab or a semicolon.
const DELIMITERS = ['\t', ';', ',', '|'];
const LENIENT = { relax_column_count: true, relax_quotes: true, ltrim: true };

/** The delimiter that cuts the most lines into the same number of cells. */
function detectDelimiter(text: string): string {
  const unquoted = text.slice(0, 200_000).replace(/(?<=^|[\t;,|]) *"(?:[^"]|"")*"/gm, '');
  const lines = unquoted.split('\n', 200);
  const agreement = DELIMITERS.map((delimiter) => {
    const linesByWidth = new Map<number, number>();
    for (const line of lines) {
      const width = line.split(delimiter).length;
      if (width > 1) linesByWidth.set(width, (linesByWidth.get(width) ?? 0) + 1);
    }
    return Math.max(0, ...linesByWidth.values());
  });
  const best = Math.max(...agreement);
  return (best > 0 && DELIMITERS[agreement.indexOf(best)]) || ',';
}

export function readDelimited(source: string, file: string): Sheet {
  const whole = withUnixLineEndings(source);
  const declared = /^"?sep=(.)"?[,;\t]*\n/i.exec(whole);
  const text = whole.slice(declared?.[0].length ?? 0);
  const delimiter = declared?.[1] ?? detectDelimiter(text);
  let line = declared ? 2 : 1;
  const rows: SheetRow[] = [];
  const keep = (cells: string[]): null => {
    rows.push({ line, cells });
    for (const cell of cells) if (cell.includes('\n')) line += cell.split('\n').length - 1;
    line += 1;
    return null;
  };
  try {
    parse(text, { ...LENIENT, delimiter, record_delimiter: '\n', on_record: keep });
  } catch (error) {
    const { code, message } = error as Error & { code?: string };
    const cause = code === 'CSV_QUOTE_NOT_CLOSED' ? 'A quotation mark in this row is never closed.' : message;
    throw new Failure('invalid-file', cause, { file, line });
  }
  return { delimiter, rows: rows.filter(hasContent) };
}

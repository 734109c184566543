import { unzipSync } from 'fflate';
import { Failure } from '../../shared/contract/failure';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import { plural } from '../../shared/text/plural';
import { childrenAt, readXml, type XmlElement } from './read-xml';
import { hasContent, type Sheet } from './sheet';

const MAX_UNPACKED_MEGABYTES = 60;
const MAX_CELLS = 2_000_000;
const DAY = 86_400_000;

type NumberStyle = 'date' | 'time' | 'elapsed' | 'percent' | 'plain';

interface Workbook {
  file: string;
  strings: string[];
  styles: NumberStyle[];
  /** The moment that the serial number 0 stands for. */
  epoch: number;
}

function unpack(bytes: Uint8Array, file: string): Record<string, Uint8Array> {
  if (bytes[0] !== 0x50) {
    const cause = 'This is an old .xls workbook, or one with a password. Save it as plain .xlsx or CSV.';
    throw new Failure('invalid-file', cause, { file });
  }
  let unpacked = 0;
  try {
    return unzipSync(bytes, {
      filter({ name, originalSize }) {
        if (!/^xl\/(_rels\/|worksheets\/)?[^/]+\.(xml|rels)$/.test(name)) return false;
        // fflate allocates the declared size and no more, so a false size cannot get round this.
        unpacked += originalSize;
        if (unpacked <= MAX_UNPACKED_MEGABYTES * 2 ** 20) return true;
        const cause = `This workbook unpacks to more than ${MAX_UNPACKED_MEGABYTES} MB. Save the sheet as CSV.`;
        throw new Failure('too-large', cause, { file });
      },
    });
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure('invalid-file', 'This workbook is damaged or cut short.', { file });
  }
}

function styleOf(id: number, code = ''): NumberStyle {
  const marks = code.replace(/"[^"]*"|\[[^\]]*\]|[\\_*].|general/gi, '');
  if (id === 46 || /\[(h+|m+|s+)\]/i.test(code)) return 'elapsed';
  if ((id >= 14 && id <= 17) || id === 22 || /[dy]/i.test(marks)) return 'date';
  if ((id >= 18 && id <= 21) || /h/i.test(marks)) return 'time';
  return id === 9 || id === 10 || marks.includes('%') ? 'percent' : 'plain';
}

function readStyles(styles: XmlElement | undefined): NumberStyle[] {
  const formats = childrenAt(styles, 'numFmts', 'numFmt');
  const codes = new Map(formats.map(({ attributes }) => [attributes.numFmtId, attributes.formatCode]));
  return childrenAt(styles, 'cellXfs', 'xf').map(({ attributes: { numFmtId } }) =>
    styleOf(Number(numFmtId), codes.get(numFmtId)),
  );
}

function richText(element: XmlElement | undefined): string {
  const text = [...childrenAt(element, 't'), ...childrenAt(element, 'r', 't')]
    .map((run) => run.text)
    .join('');
  const unescaped = text.replace(/_x([0-9A-F]{4})_/g, (_, hex: string) =>
    String.fromCharCode(parseInt(hex, 16)),
  );
  return withUnixLineEndings(unescaped);
}

// Spreadsheets show 15 digits; the stored 17 would turn 0.1 into 0.10000000000000001.
const shown = (value: number): string => String(Number(value.toPrecision(15)));

/** A length of time, which a spreadsheet shows as 48:00. */
function elapsed(seconds: number): string {
  if (seconds % 3600 === 0) return plural(seconds / 3600, 'hour');
  return seconds % 60 === 0 ? plural(seconds / 60, 'minute') : plural(seconds, 'second');
}

function cellText(cell: XmlElement, { strings, styles, epoch }: Workbook): string {
  const { t: type = 'n', s: styleNumber } = cell.attributes;
  const value = childrenAt(cell, 'v')[0]?.text ?? '';
  if (type === 'inlineStr') return richText(childrenAt(cell, 'is')[0]);
  if (value === '') return '';
  if (type === 's') return strings[Number(value)] ?? '';
  if (type === 'b') return value === '1' ? 'TRUE' : 'FALSE';
  if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '');
  const number = Number(value);
  if (type !== 'n' || !Number.isFinite(number)) return value;
  const style = styles[Number(styleNumber ?? 0)] ?? 'plain';
  if (style === 'percent') return `${shown(number * 100)}%`;
  if (style === 'plain' || number < 0 || number > 2_958_465) return shown(number);
  if (style === 'elapsed') return elapsed(Math.round((number * DAY) / 1000));
  const moment = new Date(epoch + Math.round((number * DAY) / 1000) * 1000).toISOString();
  if (style === 'time') return moment.slice(11, 19);
  return moment.slice(0, 19).replace('T00:00:00', '').replace('T', ' ');
}

function position(reference = ''): { column: number; line: number } | undefined {
  const [, letters, digits] = /^([A-Z]{1,3})(\d+)$/.exec(reference) ?? [];
  if (!letters) return undefined;
  const column = [...letters].reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0) - 1;
  return { column, line: Number(digits) };
}

function readRows(sheet: XmlElement | undefined, workbook: Workbook): Sheet['rows'] {
  const rows = new Map<number, string[]>();
  let room = MAX_CELLS;
  const spend = (cells: number): void => {
    room -= cells;
    if (room >= 0) return;
    const cause = `A sheet has more than ${MAX_CELLS.toLocaleString('en')} cells. Split it.`;
    throw new Failure('too-large', cause, { file: workbook.file });
  };
  const put = (line: number, column: number, text: string): void => {
    const cells = rows.get(line) ?? [];
    spend(Math.max(1, column + 1 - cells.length));
    while (cells.length < column) cells.push('');
    cells[column] = text;
    rows.set(line, cells);
  };
  let line = 0;
  for (const row of childrenAt(sheet, 'sheetData', 'row')) {
    line = Number(row.attributes.r ?? line + 1);
    let column = -1;
    for (const cell of childrenAt(row, 'c')) {
      column = position(cell.attributes.r)?.column ?? column + 1;
      const text = cellText(cell, workbook);
      if (text !== '') put(line, column, text);
    }
  }
  // A merged cell shows its text over the whole range, so every cell in the range gets it.
  for (const { attributes } of childrenAt(sheet, 'mergeCells', 'mergeCell')) {
    const [from, to] = (attributes.ref ?? '').split(':').map(position);
    const text = from && rows.get(from.line)?.[from.column];
    if (!from || !to || !text) continue;
    for (let at = from.line; at <= Math.min(to.line, line); at++)
      for (let column = from.column; column <= to.column; column++) put(at, column, text);
  }
  const found = Array.from(rows, ([number, cells]) => ({ line: number, cells }));
  return found.filter(hasContent).sort((a, b) => a.line - b.line);
}

/**
 * Formulas give their last computed value, dates are ISO, and booleans are TRUE or FALSE.
 * read-excel-file and ExcelJS fail the test “gives what the spreadsheet shows”: 7% comes out as 0.07.
 */
export function readWorkbook(bytes: Uint8Array, file: string): Sheet[] {
  const parts = unpack(bytes, file);
  const part = (name: string): XmlElement | undefined => {
    const content = parts[`xl/${name}`];
    try {
      return content && readXml(decodeText(content).text, file);
    } catch {
      throw new Failure('invalid-file', `This workbook is damaged: its part ${name} cannot be read.`, {
        file,
      });
    }
  };
  const index = part('workbook.xml');
  if (!index)
    throw new Failure('invalid-file', 'This is not an xlsx workbook. Save it as .xlsx or CSV.', { file });
  const from1904 = /^(1|true)$/.test(childrenAt(index, 'workbookPr')[0]?.attributes.date1904 ?? '');
  const workbook: Workbook = {
    file,
    strings: childrenAt(part('sharedStrings.xml'), 'si').map(richText),
    styles: readStyles(part('styles.xml')),
    epoch: from1904 ? Date.UTC(1904, 0, 1) : Date.UTC(1899, 11, 30),
  };
  const links = childrenAt(part('_rels/workbook.xml.rels'), 'Relationship');
  const targets = new Map(links.map(({ attributes }) => [attributes.Id, attributes.Target]));
  return childrenAt(index, 'sheets', 'sheet')
    .filter(({ attributes: { state = 'visible' } }) => state === 'visible')
    .map(({ attributes }) => {
      const link = Object.keys(attributes).find((key) => key.endsWith(':id')) ?? '';
      const target = (targets.get(attributes[link]) ?? '').replace(/^\/xl\//, '');
      return { name: attributes.name, rows: readRows(part(target), workbook) };
    })
    .filter(({ rows }) => rows.length > 0);
}

import { Failure } from '../contract/failure';
import type { Field } from './grid-layout';

const NUMERIC = /^(?:[^\p{L}"]|\b\p{L}{1,8}\b)*$/u;
const DATE = /\d([-/.])\d\d?\1\d/;
const COMMA_DECIMAL = /(?<![\d,])\d[\d.]*,(\d\d?|\d{4,})(?![\d,])/;
const SURE_COMMA_DECIMAL =
  /\d\.\d{3},\d|(?<![\d.,])0,\d|\d,\d\d? ?(\.\.|[-–]|to |%|€)|\d,\d0(?!\d)|\d,0(?!\d)/;
const POINT_DECIMAL = /(?<![\d.])(0\.\d|\d+\.(\d\d?|\d{4,})(?!\d|\.\d))/;
const GROUPED = /(?<![\d.,])[1-9]\d{0,2}([.,])\d{3}(?!\d|[.,]\d)/;

/**
 * Rewrites decimal commas as points, where the file shows that it uses them.
 * A semicolon between the cells is such a sign: spreadsheets choose it when the comma is taken.
 */
export function withDecimalPoints(fields: Field[], delimiter: string | undefined, file: string): Field[] {
  const isNumeric = (cell: string): boolean =>
    /\d[.,]\d/.test(cell) && NUMERIC.test(cell) && !DATE.test(cell.replace(/\d{1,3}(\.\d{3})+/g, ''));
  const numbers = fields.flatMap(({ cells }) => cells.filter(isNumeric));
  const points = numbers.some((cell) => POINT_DECIMAL.test(cell));
  const sign = delimiter === ';' && !points ? COMMA_DECIMAL : SURE_COMMA_DECIMAL;
  if (
    !points &&
    numbers.some((cell) => sign.test(cell) || /\d\.\d{3}\.\d{3}/.test(cell) || SURE_COMMA_DECIMAL.test(cell))
  ) {
    const rewrite = (cell: string): string =>
      cell.replace(/(?<=\d)\.(?=\d{3}(?!\d))/g, '').replace(/(?<![\d,])(\d+),(\d+)(?!\d|,\d)/g, '$1.$2');
    return fields.map((field) => ({
      ...field,
      cells: field.cells.map((cell) => (isNumeric(cell) ? rewrite(cell) : cell)),
    }));
  }
  if (delimiter !== ';' || points) return fields;
  for (const { heading, cells, lines, role } of fields) {
    const at = role === 'condition' ? cells.findIndex((cell) => isNumeric(cell) && GROUPED.test(cell)) : -1;
    const [number] = GROUPED.exec(cells[at] ?? '') ?? [];
    if (!number) continue;
    const readings = [number.replace(/\D/, ''), `${number.replace(/\D/, '.')}0`];
    const cause = `${heading}: “${number}” could mean ${readings[0]} or ${Number(readings[1])}. Write ${readings.join(' or ')}.`;
    throw new Failure('invalid-file', cause, { file, line: lines[at] });
  }
  return fields;
}

const SLASHED_DATE = /(?<![\d/-])(\d\d?)([/-])(\d\d?)\2(\d{4})(?!\d)/g;

/** Rewrites 03/02/2024 as an ISO date, where another date of the table, such as 15/01/2024, shows the order. */
export function withIsoDates(fields: Field[]): Field[] {
  const dates = fields.flatMap(({ cells }) => [...cells.join('\n').matchAll(SLASHED_DATE)]);
  const [dayFirst, monthFirst] = [1, 3].map((part) => dates.some((date) => Number(date[part]) > 12));
  if (dayFirst === monthFirst) return fields;
  const iso = (_: string, first: string, _mark: string, second: string, year: string): string =>
    [year, ...(dayFirst ? [second, first] : [first, second])].map((part) => part.padStart(2, '0')).join('-');
  return fields.map((field) => ({
    ...field,
    cells: field.cells.map((cell) => cell.replace(SLASHED_DATE, iso)),
  }));
}

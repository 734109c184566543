/** A cell that cannot be read. The message continues a sentence that starts with the cell's text. */
export class Unreadable extends Error {}

/** What stands around a number, such as "£" or " kg". */
export interface Unit {
  before: string;
  after: string;
}

const DAY = 86_400_000;
const MONTHS = 'january february march april may june july august september october november december'.split(
  ' ',
);
const NUMBER =
  /^([-+]?) ?(\p{Sc}|(?:EUR|USD|GBP|CHF) ?)? ?(-?)(\d{1,3}(?:[ '’]\d{3})+(?:\.\d+)?|\d+(?:\.\d+)?|\.\d+)(e[-+]?\d+)?( ?(?:\p{Sc}|%|°?\p{L}+(?:\/\p{L}+)?(?: old)?))?$/iu;
const MULTIPLIER = /^ ?(k|bn|mn|mio|thousand|million|billion)$/i;

export function readNumber(text: string): { value: number; unit?: Unit } | undefined {
  if (/^\d{1,15}$/.test(text)) return { value: Number(text) };
  const match = NUMBER.exec(text);
  if (!match) return undefined;
  const [, sign, before = '', innerSign, digits = '', exponent = '', after = ''] = match;
  if (MULTIPLIER.test(after) || (before && /^ ?m$/i.test(after)))
    throw new Unreadable('shortens a number. Write all of its digits.');
  const bare = digits.replace(/[ '’]/g, '');
  const size = Number(bare + exponent);
  if (size >= 1e15 || (size > 0 && size < 1e-12) || bare.replace('.', '').replace(/^0+|0+$/g, '').length > 15)
    throw new Unreadable('has more digits than can be compared exactly (15).');
  const value = size > 0 && (sign === '-' || innerSign) ? -size : size;
  return before || after ? { value, unit: { before, after } } : { value };
}

/** The same for "1 year" and "2 years old". */
export const unitName = ({ before, after }: Unit): string =>
  (before + after)
    .toLowerCase()
    .replace(/ old$/, '')
    .trim()
    .replace(/(?<=...)s$/, '');

export function decimalPlaces(value: number): number {
  if (!(value % 1)) return 0;
  const [digits = '', exponent = '0'] = String(value).split('e');
  return Math.max(0, (digits.split('.')[1]?.length ?? 0) - Number(exponent));
}

/** Never with an exponent, which FEEL before 1.5 cannot read. */
export function printNumber(value: number): string {
  return value.toFixed(decimalPlaces(value));
}

function dayNumber(year: number, month: number, day: number): number {
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  if (date.getUTCMonth() !== month - 1 || date.getUTCDate() !== day)
    throw new Unreadable('names a day that does not exist.');
  return date.getTime() / DAY;
}

function monthNumber(name: string): number {
  return MONTHS.findIndex((month) => month.startsWith(name.toLowerCase())) + 1;
}

/** Days since 1970. */
export function readDate(written: string): number | undefined {
  const text = written.replace(/^date ?\( ?"(.*)" ?\)$|^@?"(.*)"$/, '$1$2').replace(/[ T]00:00(:00)?Z?$/, '');
  let match = /^(\d{4})([-/.])(\d\d?)\2(\d\d?)$/.exec(text);
  if (match) return dayNumber(Number(match[1]), Number(match[3]), Number(match[4]));

  match = /^(\d\d?)([-/.])(\d\d?)\2(\d{4})$/.exec(text);
  if (match) {
    const [first, second, year] = [Number(match[1]), Number(match[3]), Number(match[4])];
    if (match[2] === '.' || first > 12 || first === second) return dayNumber(year, second, first);
    if (second > 12) return dayNumber(year, first, second);
    const readings = [dayNumber(year, second, first), dayNumber(year, first, second)].map(printDate);
    throw new Unreadable(`could mean ${readings.join(' or ')}. Write the one that you mean.`);
  }
  if (/^\d\d?([/.])\d\d?\1\d\d$/.test(text))
    throw new Unreadable('leaves the century and the order open. Write it like 2025-01-31.');

  match = /^(\d\d?)(?:st|nd|rd|th|\.)?[ -]([a-z]{3,9})\.?[ -](\d{4})$/i.exec(text);
  if (match?.[2] && monthNumber(match[2]))
    return dayNumber(Number(match[3]), monthNumber(match[2]), Number(match[1]));
  match = /^([a-z]{3,9})\.? (\d\d?)(?:st|nd|rd|th)? (\d{4})$/i.exec(text);
  if (match?.[1] && monthNumber(match[1]))
    return dayNumber(Number(match[3]), monthNumber(match[1]), Number(match[2]));
  return undefined;
}

export function printDate(day: number): string {
  return new Date(day * DAY).toISOString().slice(0, -'T00:00:00.000Z'.length);
}

const YES = /^(y|yes|t|true|ja|j|wahr|oui|vrai|s[ií]|[✓✔☑✅]\ufe0f?)$/iu;
const NO = /^(n|no|f|false|nein|nee|falsch|non|faux|[✗✘✖❌]\ufe0f?)$/iu;

export function readBoolean(text: string): boolean | undefined {
  return YES.test(text) ? true : NO.test(text) ? false : undefined;
}

const ESCAPES: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** The text inside a FEEL string, or undefined when `text` is not one. */
export function unquote(text: string): string | undefined {
  const inside = /^"((?:[^"\\]|\\.)*)"$/s.exec(text)?.[1] ?? /^“([^”]*)”$/.exec(text)?.[1];
  return inside?.replace(/\\(u[\da-fA-F]{4}|[nrt"'\\])/g, (_, code: string) =>
    code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : (ESCAPES[code] ?? code),
  );
}

/** A stretch of a text. */
export interface Span {
  start: number;
  end: number;
}

const OPPOSITES = [
  ['true', 'false'],
  ['yes', 'no'],
  ['on', 'off'],
];
const DATE = String.raw`\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?Z?)?|\d\d?[/.]\d\d?[/.]\d{4}`;
const NUMBER = String.raw`\d+(?:[.,:]\d+)*`;
const FIGURE = new RegExp(String.raw`(?<![\p{L}\d_])(?:${DATE}|${NUMBER})`, 'gu');
const QUOTED = /"((?:[^"\\]|\\.)*)"|“([^”]*)”|(?<![\p{L}\d])'([^']*)'(?![\p{L}\d])/gu;
const JSON_TOKEN = /"(?:[^"\\]|\\.)*"(\s*:)?|-?\d+(?:\.\d+)?(?:e[+-]?\d+)?|true|false/gi;

function spanOf({ index = 0, 0: text }: RegExpMatchArray, margin = 0): Span {
  return { start: index + margin, end: index + text.length - margin };
}

export function overlap(a: Span, b: Span): boolean {
  return a.start === b.start || (a.start < b.end && b.start < a.end);
}

export function replaceSpan(text: string, { start, end }: Span, value: string): string {
  return text.slice(0, start) + value + text.slice(end);
}

/** The earlier of two spans that overlap wins. */
function distinct(spans: Span[]): Span[] {
  const kept: Span[] = [];
  for (const span of spans) if (!kept.some((other) => overlap(span, other))) kept.push(span);
  return kept.sort((a, b) => a.start - b.start);
}

function wordSpan(text: string, word: string): Span[] {
  const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const found = word
    ? [...text.matchAll(new RegExp(`(?<![\\p{L}\\d])${literal}(?![\\p{L}\\d])`, 'gu'))].at(-1)
    : undefined;
  return found ? [spanOf(found)] : [];
}

/** The values in a step: quoted text, Examples cells, numbers and dates, and whatever else the step code `took` from it. */
export function stepValues(text: string, cells: Span[], took: string[]): Span[] {
  return distinct([
    ...cells,
    ...[...text.matchAll(QUOTED)].map((match) => spanOf(match, 1)),
    ...[...text.matchAll(FIGURE)].map((match) => spanOf(match)),
    ...took.flatMap((word) => wordSpan(text, word)),
  ]);
}

function isJson(text: string): boolean {
  try {
    return typeof JSON.parse(text) === 'object';
  } catch {
    return false;
  }
}

/** In JSON every value, and never a key. In other text, each figure, and each line that has none. */
export function docStringValues(text: string, cells: Span[]): Span[] {
  if (isJson(text)) {
    const values = [...text.matchAll(JSON_TOKEN)].filter(([, colon]) => !colon);
    return distinct([...cells, ...values.map((match) => spanOf(match, match[0].startsWith('"') ? 1 : 0))]);
  }
  return distinct([
    ...cells,
    ...[...text.matchAll(/(?<=>)[^<>\n]*[\p{L}\d][^<>\n]*(?=<)/gu)].map((match) => spanOf(match)),
    ...[...text.matchAll(FIGURE)].map((match) => spanOf(match)),
    ...[...text.matchAll(/^(?!\s*<).*\p{L}.*$/gmu)].map((match) => spanOf(match)),
  ]);
}

function changeDigit(figure: string): string {
  // Four years on keeps 29 February a date.
  if (new RegExp(`^(?:${DATE})$`).test(figure))
    return figure.replace(/\d{4}/, (year) => String(Number(year) + 4));
  // The units, so that the change outweighs rounding; downwards, so that 23:59 and 100% stay possible.
  const units = /^\d+(?:,\d{3}(?!\d))*/.exec(figure)?.[0].length ?? 1;
  const digit = Number(figure[units - 1]);
  return replaceSpan(figure, { start: units - 1, end: units }, String(digit < 2 ? digit + 1 : digit - 1));
}

/** A value of the same shape that is not equal to it, does not contain it and is not contained in it. */
export function changeValue(value: string): string {
  const pair = OPPOSITES.find((words) => words.includes(value.toLowerCase()));
  const opposite = pair?.find((word) => word !== value.toLowerCase());
  if (opposite && value === value.toUpperCase()) return opposite.toUpperCase();
  if (opposite)
    return /^[A-Z]/.test(value) ? opposite.replace(/^./, (first) => first.toUpperCase()) : opposite;

  const [figure] = value.matchAll(FIGURE);
  if (figure) return replaceSpan(value, spanOf(figure), changeDigit(figure[0]));
  // A letter of an escape such as \n is syntax, not content.
  const letter = [...value.matchAll(/\\u[\da-f]{4}|\\.|(\p{L})/giu)].filter(([, found]) => found).at(-1);
  if (!letter) return value ? 'x'.repeat([...value].length) : 'x';
  const other = letter[0].toLowerCase() === 'x' ? 'z' : 'x';
  return replaceSpan(
    value,
    spanOf(letter),
    letter[0] === letter[0].toLowerCase() ? other : other.toUpperCase(),
  );
}

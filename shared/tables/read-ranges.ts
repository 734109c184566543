import { readDuration, type Duration } from './durations';
import { readDate, readNumber, unitName, Unreadable, type Unit } from './literals';
import { END_OF_DAY, HALF_DAY, readTime } from './times-of-day';

/** Ends are infinite where a range has none. A date, a duration and a time are numbers too. */
export interface Range {
  low: number;
  lowOpen: boolean;
  high: number;
  highOpen: boolean;
}

export type OrderedType = 'integer' | 'decimal' | 'date' | 'duration' | 'time';

/** The ranges of a cell, and how it spells their ends. */
export interface Written {
  ranges: Range[];
  units: Unit[];
  durations?: Duration[];
  /** It says am or pm. */
  halfDays?: boolean;
}

const above = (low: number, lowOpen: boolean): Range => ({ low, lowOpen, high: Infinity, highOpen: true });
const below = (high: number, highOpen: boolean): Range => ({ low: -Infinity, lowOpen: true, high, highOpen });

const COMPARISONS: [RegExp, (value: number) => Range][] = [
  [
    /^(?:<=|=<|≤|⩽|at most|up to(?: and including)?|max(?:imum|\.)?|no(?:t)? (?:more|later) than|on or before|until|(?:less than|under) or equal to) ?(.+)$/i,
    (value) => below(value, false),
  ],
  [
    /^(?:>=|=>|≥|⩾|at least|from|since|min(?:imum|\.)?|no(?:t)? (?:less|fewer|earlier) than|on or after|(?:more|greater) than or equal to) ?(.+?)(?: on(?:wards?)?)?$/i,
    (value) => above(value, false),
  ],
  [
    /^(?:<|under|below|before|(?:less|fewer|lower|younger|earlier) than) ?(.+)$/i,
    (value) => below(value, true),
  ],
  [/^(?:>|over|above|after|(?:more|greater|higher|older|later) than) ?(.+)$/i, (value) => above(value, true)],
  [/^(.+?) ?\+$/, (value) => above(value, false)],
  [/^(.+?) ?&less$/, (value) => below(value, false)],
];
const LONGEST_RANGE = 200;
const RANGE_WORD = /\.\.\.?|…| to | through | until |-/gi;
const EXAMPLES = {
  integer: 'a number, a comparison or a range, such as 5, < 18 or 18 to 65',
  decimal: 'a number, a comparison or a range, such as 9.5, < 100 or 10 to 20',
  date: 'a date, a comparison or a range, such as 2025-01-31 or before 2025-07-01',
  duration: 'a length of time, a comparison or a range, such as 14 days, under 48 hours or 2 to 5 days',
  time: 'a time of day, a comparison or a range, such as 09:30, before 17:00 or 9am to 5pm',
};

function both(a: Range, b: Range): Range {
  const { low, lowOpen } = a.low > b.low || (a.low === b.low && a.lowOpen) ? a : b;
  const { high, highOpen } = a.high < b.high || (a.high === b.high && a.highOpen) ? a : b;
  return { low, lowOpen, high, highOpen };
}

const PLAIN = /^(?:([<>])(=?) ?(#)|([[(])(#)\.\.(#)([\])]))$/;
const PLAIN_RANGE = new RegExp(PLAIN.source.replaceAll('#', String.raw`\d{1,9}(?:\.\d{1,6})?`));

/** The short way for `>=5` and `[1..3)`, of which a generated table holds thousands. */
export function readPlainRange(text: string): Range | undefined {
  const match = PLAIN_RANGE.exec(text);
  if (!match) return undefined;
  if (match[1]) return (match[1] === '<' ? below : above)(Number(match[3]), !match[2]);
  const range = {
    low: Number(match[5]),
    lowOpen: match[4] === '(',
    high: Number(match[6]),
    highOpen: match[7] === ')',
  };
  return range.low <= range.high ? range : undefined;
}

/** Tells the commas inside numbers from those between them, and refuses to guess. */
function withoutNumberCommas(text: string, type: OrderedType): string {
  return text.replace(/(?<![\d.])\d+(?:,\d+)+(?:\.\d+)?/g, (number) => {
    const parts = number.split(',');
    if (/^[1-9]\d{0,2}(,\d{3})+(\.\d+)?$/.test(number)) {
      if (number !== text || /,0|\./.test(number)) return parts.join('');
      throw new Unreadable(`could be one number or a list. Write ${parts.join('')} or ${parts.join(', ')}.`);
    }
    if (parts.length > 2 || number.includes('.') || type === 'integer') return number;
    throw new Unreadable(`could hold a decimal or a list. Write ${parts.join('.')} or ${parts.join(', ')}.`);
  });
}

/** Words that only time has, as the signs that every ordered type knows. */
function withTimeSigns(cell: string, type: OrderedType): string {
  if (type !== 'duration' && type !== 'time') return cell;
  const text = cell
    .replace(/\b(within|by|not? longer than) /gi, '<= ')
    .replace(/\b(longer than|beyond|past) /gi, '> ')
    .replace(/\b(shorter|sooner) than /gi, '< ')
    .replace(/ or longer\b/gi, ' or more')
    .replace(/ or (shorter|sooner)\b/gi, ' or less')
    .replace(/\btill\b/gi, 'until')
    .replace(/^at (?=\d|noon|mid)/i, '')
    .replace(/ onwards?$/i, '+')
    .replace(/^from (.*)\+$/i, '$1+');
  if (type === 'duration')
    return text.replace(/(\d)(\+| or (?:more|fewer|less)) (?!or )(\p{L}+(?: \p{L}+)?)$/u, '$1 $3$2');
  const unsure = /(?<![\d:.])([1-9]|1[0-2])[:.]\d\d(?![\d:]*(?: ?[ap]\.?m))/i.exec(text)?.[0];
  if (unsure && HALF_DAY.test(text))
    throw new Unreadable(`says am or pm, but not for ${unsure}. Add it there too.`);
  return text.replace(/^(before|until|up to|<=?) ?midnight$/i, '< 24:00');
}

/** In “2 to 5 days”, the unit after a bare number is its own too. */
function withEveryUnit(text: string): string {
  return text.replace(
    /(?<![\w."])\d+(?:\.\d+)?(?= ?(?:-|\.\.|…|,|(?:to|and|or|through) )[^"]*?\d ?((?:calendar |working |business )?(?!(?:to|and|or|through)\b)[a-z]+))/gi,
    '$& $1',
  );
}

/** 22:00 to 06:00 is the end of one day and the start of the next. */
function overMidnight({ low, lowOpen, high, highOpen }: Range, text: string): Range[] {
  if (low < END_OF_DAY / 2 + 3600 && /(?<![\d:.])[1-9][:.]\d\d\W*$/.test(text))
    throw new Unreadable(
      'could end in the afternoon or on the next morning. Write its end like 17:00 or 05:00.',
    );
  return [above(low, lowOpen), below(high, highOpen)];
}

/** Reads a list of values, comparisons and ranges. */
export function readRanges(written: string, type: OrderedType): Written {
  const cell = withTimeSigns(written, type);
  const units: Unit[] = [];
  const durations: Duration[] = [];

  const length = (text: string): number | undefined => {
    if (/^[\d.]+$/.test(text) && Number(text) > 0)
      throw new Unreadable(`has no unit of time. Write such as ${text} hours or ${text} days.`);
    const duration = readDuration(text);
    if (duration) durations.push(duration);
    return text === '0' ? 0 : duration?.value;
  };

  const value = (text: string): number | undefined => {
    if (type === 'date') return readDate(text.trim());
    if (type === 'time') return readTime(text.trim());
    if (type === 'duration') return length(text.trim());
    const number = readNumber(text.trim());
    if (number?.unit) units.push(number.unit);
    return number?.value;
  };

  const comparison = (text: string): Range | undefined => {
    for (const [pattern, range] of COMPARISONS) {
      const bound = pattern.exec(text.trim())?.[1];
      const limit = bound === undefined ? undefined : value(bound);
      if (limit !== undefined) return range(limit);
    }
    return undefined;
  };

  const span = (text: string, lowOpen: boolean, highOpen: boolean): Range | undefined => {
    for (const { index, 0: word } of text.matchAll(RANGE_WORD)) {
      const [left, right] = [text.slice(0, index), text.slice(index + word.length)];
      const [low, high] = [value(left), value(right)];
      const from = low === undefined ? comparison(left) : above(low, lowOpen);
      const to = high === undefined ? comparison(right) : below(high, highOpen);
      if (from?.high !== Infinity || to?.low !== -Infinity) continue;
      const kinds = [...units.map(unitName), ...durations.map((duration) => duration.units[0]?.measure)];
      if (from.low > to.high && type !== 'time' && new Set(kinds).size < 2)
        throw new Unreadable('runs from high to low. Put the lower end first.');
      return both(from, to);
    }
    return undefined;
  };

  const range = (text: string): Range | undefined => {
    const bracketed = /^([[(\]])(.+)([[)\]])$/.exec(text);
    if (bracketed) return span(bracketed[2] ?? '', bracketed[1] !== '[', bracketed[3] !== ']');
    const point = value(text.replace(/^(==?|exactly|on)(?![<>])/i, ''));
    if (point !== undefined) return { low: point, lowOpen: false, high: point, highOpen: false };
    const parts = text.split(/ and | but | && | (?=[<≤])/i);
    const [first, second] = parts.length === 2 ? parts.map(comparison) : [];
    if (first && second) return both(first, second);
    return comparison(text) ?? span(text.replace(/^between (.+) and /i, '$1 to '), false, false);
  };

  // "50 or more" becomes one token first, so that its "or" does not part a list.
  const text = (type === 'date' ? cell.replace(/([a-z]\.? \d\d?(?:\w\w)?),(?= \d{4})/gi, '$1') : cell)
    .replace(/[‐‑‒–—−]/g, '-')
    .replace(/ (?:or|and|&) (?:more|over|above|up|older|higher|greater|later|after)(?= ?(,|;|$| or ))/gi, '+')
    .replace(
      / (?:or|and|&) (?:less|fewer|under|below|younger|lower|earlier|before)(?= ?(,|;|$| or ))/gi,
      '&less',
    )
    .replace(/(\d)\+ (\p{L}+)$/u, '$1 $2+')
    .replace(/^([^<≤]+?) ?(<=?|≤) ?[\p{L}?]+ ?([<≤].+)$/u, (_, low: string, sign: string, high: string) =>
      [sign === '<' ? '>' : '>=', low, ' and ', high].join(''),
    );
  const plain = type === 'date' || type === 'time' ? text : withoutNumberCommas(text, type);
  const listed = type === 'duration' && plain.length < 10 * LONGEST_RANGE ? withEveryUnit(plain) : plain;
  const items = listed.split(/[,;]|(?<!\bon) or (?!equal)/i);
  const ranges = items.flatMap((item) => {
    const found = item.length < LONGEST_RANGE && range(item.trim());
    if (!found) throw new Unreadable(`is not ${EXAMPLES[type]}.`);
    return type === 'time' && found.low > found.high ? overMidnight(found, item) : found;
  });
  return { ranges, units, durations, halfDays: type === 'time' && HALF_DAY.test(cell) };
}

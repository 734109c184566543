import { readDate, readNumber, unitName, Unreadable, type Unit } from './literals';

/** Ends are infinite where a range has none. A date is a number of days. */
export interface Range {
  low: number;
  lowOpen: boolean;
  high: number;
  highOpen: boolean;
}

export type OrderedType = 'integer' | 'decimal' | 'date';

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

/** Reads a list of numbers or dates, comparisons and ranges. */
export function readRanges(cell: string, type: OrderedType): { ranges: Range[]; units: Unit[] } {
  const units: Unit[] = [];

  const value = (text: string): number | undefined => {
    if (type === 'date') return readDate(text.trim());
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
      const mixed = new Set(units.map(unitName)).size > 1;
      if (from.low > to.high && !mixed)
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
  const items = (type === 'date' ? text : withoutNumberCommas(text, type)).split(
    /[,;]|(?<!\bon) or (?!equal)/i,
  );
  const ranges = items.map((item) => {
    const found = item.length < LONGEST_RANGE && range(item.trim());
    if (!found) throw new Unreadable(`is not ${EXAMPLES[type]}.`);
    return found;
  });
  return { ranges, units };
}

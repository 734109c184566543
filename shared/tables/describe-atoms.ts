import { covers, keyOf, membership, runsOf, type Atoms } from './atoms';
import type { Axis, NamedAxis, OrderedAxis, Stretch } from './axis';
import { printValue } from './read-cell';
import type { Range } from './read-ranges';
import type { Scale } from './scale';

export type Value = string | number | boolean;

/** A set of a condition's values, in each of the ways that it is shown. */
export interface Description {
  /** As FEEL unary tests. */
  feel: string;
  /** As a person would fill in the cell. It reads back as the same set. */
  cell: string;
  /** To follow "is" in a sentence. */
  words: string;
  /** The same however the table spells its cells, and empty for any value. */
  key: string;
  /** Each named value, or both ends of each range. The first serves as the example. */
  samples: Value[];
}

export const ANY_CELL = '–';

export function listInWords(items: string[], word: string): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

function describeNamed({ condition, values, open }: NamedAxis, atoms: Atoms): Description {
  const held = membership(atoms, values.length + 1);
  const inside = values.filter((_, at) => held[at]);
  if (condition.type === 'boolean') {
    const yes = inside[0] === 'true';
    const samples = inside.map((value) => value === 'true');
    return {
      feel: String(yes),
      cell: yes ? 'Yes' : 'No',
      words: yes ? 'yes' : 'no',
      key: String(yes),
      samples,
    };
  }
  const negated = open && held[values.length];
  const named = negated ? values.filter((_, at) => !held[at]) : inside;
  const list = (items: string[], comma: string): string =>
    negated ? `not(${items.join(comma)})` : items.join(comma);
  const quoted = named.map((value) => JSON.stringify(value));
  const hasTwin = (value: string): boolean =>
    values.length < 200 &&
    values.some((other) => other !== value && other.toLowerCase() === value.toLowerCase());
  let other = 'other';
  for (let count = 2; values.some((value) => value.toLowerCase() === other); count++)
    other = `other ${count}`;
  return {
    feel: list(quoted, ','),
    cell: list(
      named.map((value) => (hasTwin(value) ? JSON.stringify(value) : printValue(value))),
      ', ',
    ),
    words: `${negated ? 'anything but ' : ''}${listInWords(named, 'or')}`,
    key: list([...quoted].sort(), ','),
    samples: negated ? [...inside, other] : inside,
  };
}

function stretchesOf({ stretches, holes }: OrderedAxis, atoms: Atoms): Stretch[] {
  return runsOf(atoms).flatMap(([first = 0, end = 0]) => {
    const starts = [first, ...holes.filter((at) => at > first && at < end)];
    return starts.map((start, at) => ({
      from: (stretches[start] as Stretch).from,
      to: (stretches[(starts[at + 1] ?? end) - 1] as Stretch).to,
    }));
  });
}

/** With whole numbers, `asWritten` keeps the thresholds that the table uses; otherwise both ends are included. */
function boundsOf({ from, to }: Stretch, grain: number, asWritten: boolean): Range {
  if (!grain) return { low: from.value, lowOpen: from.after, high: to.value, highOpen: !to.after };
  const keep = asWritten && to.value - from.value > grain;
  const lowOpen = keep && Boolean(from.namedBelow) && !from.namedAbove;
  const highOpen = keep && Boolean(to.namedAbove) && !to.namedBelow;
  return {
    low: from.value - (lowOpen ? grain : 0),
    lowOpen,
    high: to.value - (highOpen ? 0 : grain),
    highOpen,
  };
}

/** Where the scale itself ends, the range has no end: nobody says “at least 0 hours and under 48 hours”. */
function rangeOf(stretch: Stretch, { grain, least, end }: Scale, asWritten: boolean): Range {
  const range = boundsOf(stretch, grain, asWritten);
  if (range.low === range.high) return range;
  return {
    ...range,
    ...(stretch.from.value === least && !stretch.from.after && { low: -Infinity }),
    ...(stretch.to.value === end && { high: Infinity }),
  };
}

function feelOf({ low, lowOpen, high, highOpen }: Range, print: (value: number) => string): string {
  if (low === high) return print(low);
  if (low === -Infinity) return `${highOpen ? '<' : '<='}${print(high)}`;
  if (high === Infinity) return `${lowOpen ? '>' : '>='}${print(low)}`;
  return `${lowOpen ? '(' : '['}${print(low)}..${print(high)}${highOpen ? ')' : ']'}`;
}

const SIGNS = { exactly: '', over: '> ', from: '≥ ', under: '< ', upTo: '≤ ' };
const NUMBER_WORDS = {
  exactly: 'exactly ',
  over: 'over ',
  from: 'at least ',
  under: 'under ',
  upTo: 'at most ',
};
const DATE_WORDS = {
  exactly: '',
  over: 'after ',
  from: 'on or after ',
  under: 'before ',
  upTo: 'on or before ',
};
const WORDS = {
  integer: NUMBER_WORDS,
  decimal: NUMBER_WORDS,
  duration: NUMBER_WORDS,
  date: DATE_WORDS,
  time: {
    exactly: 'exactly ',
    over: 'after ',
    from: 'no earlier than ',
    under: 'before ',
    upTo: 'no later than ',
  },
};
const TIME_CELL = { exactly: '', over: 'after ', from: 'from ', under: 'before ', upTo: 'until ' };

function phraseOf(range: Range, words: typeof SIGNS, print: (value: number) => string): string {
  const { low, lowOpen, high, highOpen } = range;
  if (low === high) return words.exactly + print(low);
  const ends = [
    ...(low === -Infinity ? [] : [(lowOpen ? words.over : words.from) + print(low)]),
    ...(high === Infinity ? [] : [(highOpen ? words.under : words.upTo) + print(high)]),
  ];
  return ends.length === 2 && !lowOpen && !highOpen ? `${print(low)} to ${print(high)}` : ends.join(' and ');
}

/** The lowest and the highest value of a range that a person would test. */
function endsOf(range: Range, scale: Scale): number[] {
  const { low, lowOpen, high, highOpen } = range;
  const step = (value: number, direction: number): number =>
    Number.isFinite(value) ? scale.beside(value, direction, range) : value;
  const ends = [lowOpen ? step(low, 1) : low, highOpen ? step(high, -1) : high];
  return [...new Set(ends.filter(Number.isFinite))];
}

function describeOrdered(axis: OrderedAxis, atoms: Atoms): Description {
  const { type, scale } = axis;
  const isAny = covers(atoms, axis.all);
  const stretches = stretchesOf(axis, atoms);
  const exact = stretches.map((stretch) => rangeOf(stretch, scale, false));
  const written = stretches.map((stretch) => rangeOf(stretch, scale, true));
  const readable = written.map(
    (range, at) => (Number.isFinite(range.high - range.low) && exact[at]) || range,
  );

  // Where any value will do, one from beside a threshold is more lifelike than an extreme.
  const sampled = isAny ? axis.stretches.slice(0, 2).slice(-1) : stretches;
  const ends = sampled.flatMap((stretch) => endsOf(rangeOf(stretch, scale, false), scale));
  const numbers = ends.length === 0 ? [scale.usual] : isAny ? ends.slice(0, 1) : ends;
  const bounded = (ranges: Range[]): Range[] => (isAny ? [] : ranges);
  return {
    feel: bounded(written)
      .map((range) => feelOf(range, scale.literal))
      .join(', '),
    cell: bounded(readable)
      .map((range) => phraseOf(range, type === 'time' ? TIME_CELL : SIGNS, scale.print))
      .join(', '),
    words: bounded(readable)
      .map((range) => phraseOf(range, WORDS[type], scale.print))
      .join(' or '),
    key: bounded(exact)
      .map((range) => feelOf(range, String))
      .join(),
    samples: numbers.map(scale.sample),
  };
}

const described = new WeakMap<Axis, Map<number | string, Description>>();

/** `atoms` must not be empty. */
export function describeAtoms(axis: Axis, atoms: Atoms): Description {
  let known = described.get(axis);
  if (!known) described.set(axis, (known = new Map()));
  let description = known.get(keyOf(atoms));
  if (!description) {
    description = axis.kind === 'named' ? describeNamed(axis, atoms) : describeOrdered(axis, atoms);
    if (covers(atoms, axis.all))
      description = { ...description, feel: '-', cell: ANY_CELL, words: '', key: '' };
    known.set(keyOf(atoms), description);
  }
  return description;
}

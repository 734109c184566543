import { Unreadable } from './literals';

/** Lengths compare only within one measure: a month, or a working day, has no fixed number of hours. */
export type Measure = 'clock' | 'months' | 'working days' | 'working hours';

export interface TimeUnit {
  name: string;
  measure: Measure;
  /** In the measure's smallest unit. */
  size: number;
  spelled: RegExp;
}

export interface Duration {
  value: number;
  /** As it was written, largest first. */
  units: TimeUnit[];
}

const unit = (name: string, measure: Measure, size: number, spelled: string): TimeUnit => ({
  name,
  measure,
  size,
  spelled: new RegExp(`^(${spelled})$`, 'i'),
});

const WEEK = unit('week', 'clock', 604_800_000, 'w|wks?|weeks?');
const DAY = unit('day', 'clock', 86_400_000, 'd|(calendar )?days?');
const HOUR = unit('hour', 'clock', 3_600_000, 'h|hrs?|hours?');
const MINUTE = unit('minute', 'clock', 60_000, 'mins?|minutes?');
const SECOND = unit('second', 'clock', 1000, 's|secs?|seconds?');
const YEAR = unit('year', 'months', 12, 'y|yrs?|years?');
const MONTH = unit('month', 'months', 1, 'mos?|mths?|(calendar )?months?');
const UNITS = [
  ...[WEEK, DAY, HOUR, MINUTE, SECOND, unit('millisecond', 'clock', 1, 'ms|milliseconds?'), YEAR, MONTH],
  unit('working day', 'working days', 1, 'working days?|work ?days?'),
  unit('business day', 'working days', 1, 'business days?'),
  unit('working hour', 'working hours', 1, 'working hours?'),
  unit('business hour', 'working hours', 1, 'business hours?'),
];

const COUNTS = 'one two three four five six seven eight nine ten eleven twelve'.split(' ');
const PART = new RegExp(
  String.raw`(\d+(?:\.\d+)?|\.\d+|(?:half an?|an?|${COUNTS.join('|')})(?= ))[ -]?((?:calendar |working |work |business )?[a-z]+)\.?(?: and | |(?=\d)|$)`,
  'giy',
);
const ISO = /^P(?=.)(?:(#)Y)?(?:(#)M)?(?:(#)W)?(?:(#)D)?(?:T(?=.)(?:(#)H)?(?:(#)M)?(?:(#)S)?)?$/;
const ISO_DURATION = new RegExp(ISO.source.replaceAll('#', String.raw`\d+(?:\.\d+)?`));
const ISO_UNITS = [YEAR, MONTH, WEEK, DAY, HOUR, MINUTE, SECOND];

type Part = [count: number, unit: TimeUnit];

const countOf = (word: string): number =>
  /^half/i.test(word)
    ? 0.5
    : /^an?$/i.test(word)
      ? 1
      : COUNTS.indexOf(word.toLowerCase()) + 1 || Number(word);

function isoParts(text: string): Part[] | undefined {
  const match = ISO_DURATION.exec(text.replace(/^duration ?\( ?"(.*)" ?\)$|^@"(.*)"$/, '$1$2'));
  if (!match) return undefined;
  const parts = ISO_UNITS.flatMap((own, at): Part[] => (match[at + 1] ? [[Number(match[at + 1]), own]] : []));
  return parts.some(([count]) => count > 0) ? parts.filter(([count]) => count > 0) : parts.slice(-1);
}

function wordParts(written: string): Part[] | undefined {
  const text = written.replace(/['’]? (old|ago|long|notice)$/i, '');
  const found = [...text.matchAll(PART)];
  if (found.length === 0 || found.map(([whole]) => whole).join('') !== text) return undefined;
  const parts: Part[] = [];
  for (const [, count = '', word = ''] of found) {
    const isM = /^m$/i.test(word);
    if (isM && found.length === 1)
      throw new Unreadable(`could mean minutes or months. Write ${count} minutes or ${count} months.`);
    const own = isM
      ? parts[0]?.[1] === YEAR
        ? MONTH
        : MINUTE
      : UNITS.find(({ spelled }) => spelled.test(word));
    if (!own) return undefined;
    parts.push([countOf(count), own]);
  }
  return parts;
}

/** Why lengths in these two units cannot be compared. */
export function whyApart(a: TimeUnit, b: TimeUnit): string {
  const working = [a, b].find(({ measure }) => measure.startsWith('working'));
  return working
    ? `How long a ${working.name} takes depends on the calendar.`
    : 'A month or a year has no fixed number of days.';
}

/** Reads “48 hours”, “1h 30m”, “a week” and ISO or FEEL durations. */
export function readDuration(text: string): Duration | undefined {
  const parts = isoParts(text) ?? wordParts(text);
  if (!parts) return undefined;
  const units = parts.map(([, own]) => own);
  const [first = DAY] = units;
  const odd = units.find(({ measure }) => measure !== first.measure);
  if (odd)
    throw new Unreadable(`adds ${odd.name}s to ${first.name}s. ${whyApart(first, odd)} Use one of them.`);
  if (units.some(({ size }, at) => size >= (units[at - 1]?.size ?? Infinity))) return undefined;
  const value = parts.reduce((sum, [count, { size }]) => sum + count * size, 0);
  if (value >= 1e14) throw new Unreadable('is too long a time to compare exactly.');
  // 1.1 hours must be the very same as 66 minutes.
  return { value: Number(value.toPrecision(15)), units };
}

/** This unit, and the smaller ones that what is left over is told in. */
export const unitsFrom = (lead: TimeUnit): TimeUnit[] => [
  lead,
  ...UNITS.filter(({ measure, size }) => measure === lead.measure && size < lead.size),
];

function partsOf(value: number, units: TimeUnit[]): Part[] {
  let rest = value;
  const parts = units.map((own, at): Part => {
    const count =
      at === units.length - 1 ? Number((rest / own.size).toFixed(6)) : Math.floor(rest / own.size);
    rest -= count * own.size;
    return [count, own];
  });
  return value === 0 ? parts.slice(0, 1) : parts.filter(([count]) => count > 0);
}

/** In `lead` as far as that goes: “48 hours”, or “1 day 23 hours”. */
export function printDuration(value: number, lead: TimeUnit): string {
  return partsOf(value, unitsFrom(lead === WEEK && value % WEEK.size ? DAY : lead))
    .map(([count, { name }]) => `${count} ${name}${count === 1 ? '' : 's'}`)
    .join(' ');
}

/** FEEL has no working days, so those are a plain number. */
export function feelDuration(value: number, lead: TimeUnit): string {
  if (lead.measure.startsWith('working')) return String(value);
  const units = unitsFrom(lead === WEEK ? DAY : lead.size === 1 && lead !== MONTH ? SECOND : lead);
  const parts = partsOf(
    value,
    units.filter((own) => ISO_UNITS.includes(own)),
  );
  const print = (inDay: boolean): string =>
    parts
      .filter(([, own]) => [HOUR, MINUTE, SECOND].includes(own) === inDay)
      .map(([count, { name }]) => `${count}${name.charAt(0).toUpperCase()}`)
      .join('');
  return `duration("P${print(false)}${print(true) && 'T'}${print(true)}")`;
}

/** For a table whose cells name no unit yet, and the largest step beside a threshold. */
export const USUAL_UNIT = DAY;

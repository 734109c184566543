import { feelDuration, printDuration, unitsFrom, USUAL_UNIT, whyApart, type TimeUnit } from './durations';
import { decimalPlaces, printDate, printNumber, unitName } from './literals';
import type { OrderedType, Range, Written } from './read-ranges';
import { END_OF_DAY, feelTime, printTime } from './times-of-day';

/** How the values of an ordered condition lie on the number line, and how its table spells them. */
export interface Scale {
  /** The distance between two neighbouring values; 0 where there is always one between them. */
  grain: number;
  /** There is no value below `least`, and none from `end` on. */
  least: number;
  end: number;
  /** The value to show where nothing suggests one. */
  usual: number;
  /** Why a cell's units do not fit the others'. */
  misfit(cell: Written): string | undefined;
  print(value: number): string;
  literal(value: number): string;
  sample(value: number): string | number;
  /** Without a grain: the value that a person would test just above (1) or below (-1) an end of this range. */
  beside(value: number, direction: number, range: Range): number;
}

const SOME_DAY = 20_089;

const WHOLE: Scale = {
  grain: 1,
  least: -Infinity,
  end: Infinity,
  usual: 1,
  misfit: () => undefined,
  print: printNumber,
  literal: printNumber,
  sample: (value) => value,
  beside: (value, direction) => value + direction,
};

const thresholdsOf = (cells: Written[]): number[] =>
  cells.flatMap(({ ranges }) => ranges.flatMap(({ low, high }) => [low, high])).filter(Number.isFinite);

function numberScale(cells: Written[], whole: boolean): Scale {
  const units = cells.flatMap((cell) => cell.units);
  const [first] = units;
  const unit =
    units.find((other) => first && unitName(other) === unitName(first) && /s$/.test(other.after)) ?? first;
  const places = whole ? 0 : thresholdsOf(cells).reduce((most, at) => Math.max(most, decimalPlaces(at)), 2);
  return {
    ...WHOLE,
    grain: Number(whole),
    misfit(cell) {
      const odd = first && cell.units.find((own) => unitName(own) !== unitName(first));
      return odd && `is in ${unitName(odd)}, but others are in ${unitName(first)}. Use one unit.`;
    },
    print(value) {
      const money = /\p{Sc}/u.test(`${unit?.before}${unit?.after}`) && decimalPlaces(value) === 1;
      const after = value === 1 ? unit?.after.replace(/(?<=\p{L}{3})s$/u, '') : unit?.after;
      return `${unit?.before ?? ''}${printNumber(value)}${money ? '0' : ''}${after ?? ''}`;
    },
    beside(value, direction, { low, high }) {
      const fine = high - low > 1.5 * 10 ** -places ? places : places + 1;
      const next = Number((value + direction * 10 ** -fine).toFixed(fine));
      return next === value ? value + direction * Math.abs(value) * Number.EPSILON : next;
    },
  };
}

function durationScale(cells: Written[]): Scale {
  // No time at all is the same in every unit.
  const lengthsIn = ({ durations = [] }: Written): typeof durations =>
    durations.filter(({ value }) => value > 0);
  const all = cells.flatMap(lengthsIn);
  const first = (all[0] ?? cells.flatMap(({ durations = [] }) => durations)[0])?.units[0] ?? USUAL_UNIT;
  const written = all.filter(({ units }) => units[0]?.measure === first.measure);
  const finest = written.flatMap(({ units }) => units).reduce((a, b) => (b.size < a.size ? b : a), first);
  const steps = unitsFrom(finest).filter(({ size }) => size <= USUAL_UNIT.size);
  const leads = new Map(written.toReversed().map(({ value, units }) => [value, units[0]]));
  /** A value is told in the unit of the threshold nearest to it. */
  const leadFor = (value: number): TimeUnit =>
    leads.get(value) ??
    leads.get(
      [...leads.keys()].reduce((a, b) => (Math.abs(b - value) <= Math.abs(a - value) ? b : a), -Infinity),
    ) ??
    first;
  const print = (value: number): string => printDuration(value, leadFor(value));
  return {
    grain: Number(first.measure !== 'clock'),
    least: 0,
    end: Infinity,
    usual: first.size,
    misfit(cell) {
      const odd = lengthsIn(cell).find(({ units }) => units[0]?.measure !== first.measure)?.units[0];
      return (
        odd &&
        `is in ${odd.name}s, but is compared with ${first.name}s. ${whyApart(odd, first)} Use one of them.`
      );
    },
    print,
    literal: (value) => feelDuration(value, leadFor(value)),
    sample: print,
    beside(value, direction, { low, high }) {
      const room = high - Math.max(0, low);
      return value + direction * (steps.find(({ size }) => size < room)?.size ?? room / 2);
    },
  };
}

function timeScale(cells: Written[]): Scale {
  const halfDays = cells[0]?.halfDays ?? false;
  const print = (time: number): string => printTime(time, halfDays);
  // A clock shows 16:59 until it shows 17:00.
  const grain = thresholdsOf(cells).some((time) => time % 60) ? 1 : 60;
  return {
    ...WHOLE,
    grain,
    least: 0,
    end: END_OF_DAY,
    usual: END_OF_DAY / 2,
    print,
    literal: feelTime,
    sample: print,
  };
}

export function scaleOf(type: OrderedType, cells: Written[]): Scale {
  if (type === 'duration') return durationScale(cells);
  if (type === 'time') return timeScale(cells);
  if (type !== 'date') return numberScale(cells, type === 'integer');
  const literal = (day: number): string => `date("${printDate(day)}")`;
  return { ...WHOLE, usual: SOME_DAY, print: printDate, literal, sample: printDate };
}

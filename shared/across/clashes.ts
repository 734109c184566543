import type { Condition } from '../story/table';
import { common, covers, overlap, type Atoms } from '../tables/atoms';
import { buildAxis, type Axis } from '../tables/axis';
import { side, type Box } from '../tables/boxes';
import { describer, type Region } from '../tables/column';
import { describeAtoms } from '../tables/describe-atoms';
import { holdsValue, type Joined } from './join';
import type { Placed } from './joint-axes';
import { agree } from './outcome-value';
import type { Member, Ruling } from './subject';

/** Two columns of different tables that give one case different outcomes. */
export type Clash = [Ruling, Ruling];

export interface Comparison {
  clashes: Clash[];
  /** A condition of both whose values cannot be compared. The clashes then hold only if those values can meet. */
  incomparable?: string;
  /** False when the tables are too large to compare to the end. */
  complete: boolean;
}

const MOST_PAIRS = 4_000_000;

/** For each condition of `ours`, its place in `theirs`, or -1. */
export const counterparts = (ours: Joined, theirs: Joined): number[] =>
  ours.keys.map((key) => theirs.keys.indexOf(key));

/** Up to `limit` clashes. A condition that only one of the tables has can take any value in the other. */
export function compare(ours: Member, theirs: Member, limit = 1): Comparison {
  const result: Comparison = {
    clashes: [],
    complete: ours.rulings.length * theirs.rulings.length <= MOST_PAIRS,
  };
  if (ours.collects && theirs.collects) return { clashes: [], complete: true };
  if (!result.complete) return result;
  const shared: { at: number; there: number; whole?: Atoms }[] = [];
  counterparts(ours, theirs).forEach((there, at) => {
    const [own, other] = [ours.placed[at] as Placed, theirs.placed[there]];
    if (other?.axis === own.axis) shared.push({ at, there, whole: own.whole ?? other.whole });
    else if (other) result.incomparable ??= ours.compiled.table.conditions[at]?.name;
  });
  const meet = (a: Box, b: Box): boolean => {
    for (const { at, there, whole } of shared) {
      const own = side(a, at);
      const other = side(b, there);
      if (!overlap(own, other) || (whole && !holdsValue(common(own, other), whole))) return false;
    }
    return true;
  };
  for (const own of ours.rulings) {
    for (const other of theirs.rulings) {
      if (!meet(own.box, other.box) || agree(own.value, other.value)) continue;
      if (result.clashes.push([own, other]) === limit) return result;
    }
  }
  return result;
}

/** The values that one condition has in a clash. */
export interface ClashSide {
  condition: Condition;
  axis: Axis;
  atoms: Atoms;
  /** Its place in our table, or -1. */
  at: number;
  /** Whether each of the two columns asks for some values rather than others. */
  limitedBy: [boolean, boolean];
}

/** Among decimals, whole numbers are shown as such. */
function asWhole(axis: Axis, atoms: Atoms): { axis: Axis; atoms: Atoms } {
  const { cell } = describeAtoms(axis, atoms);
  const whole = buildAxis({ ...axis.condition, type: 'integer', domain: undefined }, [cell]);
  return { axis: whole, atoms: whole.readings.get(cell)?.atoms ?? whole.all };
}

/** Our conditions, and then those that only they have. */
export function sidesOf(
  ours: Joined,
  theirs: Joined,
  [own, other]: [{ box: Box }, { box: Box }],
): ClashSide[] {
  const places = counterparts(ours, theirs);
  const pairs = [
    ...places.map((there, at) => [at, there] as const),
    ...theirs.keys.flatMap((_, there) => (places.includes(there) ? [] : [[-1, there] as const])),
  ];
  return pairs.map(([at, there]) => {
    const [mine, yours] = [ours.placed[at], theirs.placed[there]];
    const { axis } = (mine ?? yours) as Placed;
    const atoms = common(own.box[at] ?? axis.all, other.box[there] ?? axis.all);
    const limits = (placed: Placed | undefined, held: Atoms | undefined): boolean =>
      placed !== undefined && held !== undefined && !covers(held, placed.space);
    return {
      condition: (ours.compiled.table.conditions[at] ?? theirs.compiled.table.conditions[there]) as Condition,
      ...((mine?.whole ?? yours?.whole) ? asWhole(axis, atoms) : { axis, atoms }),
      at,
      limitedBy: [limits(mine, own.box[at]), limits(yours, other.box[there])],
    };
  });
}

/** The cases of a clash in words, with one of them as an example. */
export function regionOf(ours: Joined, sides: ClashSide[]): Region {
  const table = { ...ours.compiled.table, conditions: sides.map(({ condition }) => condition) };
  const describe = describer({ ...ours.compiled, table, axes: sides.map(({ axis }) => axis) });
  const telling = sides.map(({ axis, atoms, limitedBy }) => (limitedBy.includes(true) ? atoms : axis.all));
  const exact = describe.region(sides.map(({ atoms }) => atoms));
  return { ...describe.region(telling), when: exact.when, example: exact.example };
}

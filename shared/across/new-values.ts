import type { Table } from '../story/table';
import { common, type Atoms } from '../tables/atoms';
import type { NamedAxis } from '../tables/axis';
import type { Box } from '../tables/boxes';
import { describer } from '../tables/column';
import { findGaps } from '../tables/find-gaps';
import { fold, printValue } from '../tables/read-cell';
import { compiledOf, holdsValue, join, type Joined } from './join';
import { isGeneral, type Names } from './names';
import { refOf, type StoryTable, type TableRef } from './story-table';

/** Values that other stories give a condition, and that a table leaves undecided. */
export interface NewValues {
  table: TableRef;
  condition: string;
  values: string[];
  /** A table that has the first of them. */
  from: TableRef;
  /** About one of the undecided columns. */
  question: string;
}

/** A condition with a closed list of values. */
export interface Listing {
  source: StoryTable;
  at: number;
  axis: NamedAxis;
  known: Set<string>;
}

const listings = new WeakMap<StoryTable, Listing[]>();

export function listingsIn(source: StoryTable): Listing[] {
  const found =
    listings.get(source) ??
    compiledOf(source.table).axes.flatMap((axis, at): Listing | [] =>
      axis.kind === 'named' &&
      !axis.open &&
      axis.condition.type !== 'boolean' &&
      !isGeneral(axis.condition.name)
        ? { source, at, axis, known: new Set(axis.values.map(fold)) }
        : [],
    );
  listings.set(source, found);
  return found;
}

/** The table with more values for one condition. */
export function withValuesAdded({ source: { table }, at, axis }: Listing, values: string[]): Table {
  const domain = [...axis.values, ...values].map(printValue).join(', ');
  return {
    ...table,
    conditions: table.conditions.map((one, place) => (place === at ? { ...one, domain } : one)),
  };
}

const MOST_VALUES = 12;

/** What `others` list and this one lacks. Lists with no value in common are taken for different things. */
export function valuesLacking(listing: Listing, others: Listing[]): Map<string, StoryTable> {
  const lacking = new Map<string, StoryTable>();
  const seen = new Set(listing.known);
  for (const { source, axis, known } of others) {
    if (source.story.id === listing.source.story.id) continue;
    let [isRelated, isNew] = [false, false];
    for (const value of known) {
      isRelated ||= listing.known.has(value);
      isNew ||= !seen.has(value);
    }
    if (!isRelated || !isNew) continue;
    for (const value of axis.values.filter((one) => !seen.has(fold(one)))) {
      if (lacking.size === MOST_VALUES) return lacking;
      seen.add(fold(value));
      lacking.set(value, source);
    }
  }
  return lacking;
}

/** The open cases of `space`: those that no rule of ours covers, and that the others do not decide in full. */
function gapsIn(space: Box, ours: Joined, others: Joined[]): Box[] {
  const all = [...ours.placed];
  for (const one of others.flatMap(({ placed }) => placed))
    if (!all.some(({ axis }) => axis === one.axis)) all.push(one);
  const widened = ({ placed }: Joined, box: Box): Box =>
    all.map(({ axis, space: whole }) => box[placed.findIndex((one) => one.axis === axis)] ?? whole);
  const covered = [
    ...ours.compiled.table.rules.map(({ when }) =>
      widened(
        ours,
        ours.placed.map(({ atomsOf }, at) => atomsOf(when[at] ?? '')),
      ),
    ),
    ...others.flatMap((other) =>
      other.pieces.flatMap(({ rule, box }) => (rule.state === 'decided' ? [widened(other, box)] : [])),
    ),
  ];
  return findGaps(widened(ours, space), covered, ours.compiled.unbroken, { steps: 100_000 }, 50)
    .boxes.filter((box) => all.every(({ whole }, at) => holdsValue(box[at] ?? [], whole)))
    .map((box) => box.slice(0, space.length));
}

/** `rivals` holds, for each outcome, the other tables that decide it. A column that they fill is not undecided. */
export function newValuesIn(
  listing: Listing,
  lacking: Map<string, StoryTable>,
  rivals: Table[][],
  names: Names,
): NewValues | undefined {
  const table = withValuesAdded(listing, [...lacking.keys()]);
  const questions = new Map<string, string>();
  for (const others of rivals) {
    const [ours, ...theirs] = join([table, ...others], names) as [Joined, ...Joined[]];
    if (!ours.complete) return undefined;
    const { placed, compiled } = ours;
    const own = (at: number): Atoms => {
      const { axis, space } = placed[at] as Joined['placed'][number];
      const listed = compiled.axes[at];
      // Ours is joined first, so its values come first on a common axis.
      return axis.kind === 'named' && listed?.kind === 'named' && !listed.open ? listed.all : space;
    };
    const describe = describer({ ...compiled, axes: placed.map(({ axis }) => axis) });
    [...lacking.keys()].forEach((value, count) => {
      const place = listing.axis.values.length + count;
      const space = placed.map((_, at) =>
        at === listing.at ? common(own(at), [place, place + 1]) : own(at),
      );
      const [gap] = gapsIn(space, ours, theirs);
      if (gap && !questions.has(value)) questions.set(value, describe.column(gap).question);
    });
  }
  const [first] = questions;
  const from = first && lacking.get(first[0]);
  if (!from) return undefined;
  const condition = listing.axis.condition.name;
  return {
    table: refOf(listing.source),
    condition,
    values: [...questions.keys()],
    from: refOf(from),
    question: first[1],
  };
}

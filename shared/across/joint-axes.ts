import type { ConditionType } from '../story/table';
import { atomsBetween, common, membership, minus, unionOf, type Atoms } from '../tables/atoms';
import { buildAxis, type Axis, type NamedAxis, type OrderedAxis } from '../tables/axis';
import { fold, readCell } from '../tables/read-cell';

/** One condition of one table, placed on the axis that it shares with the same condition in other tables. */
export interface Placed {
  axis: Axis;
  /** The values that the table speaks of. */
  space: Atoms;
  /** For a condition of whole numbers among decimals: the atoms that hold a whole number. */
  whole?: Atoms;
  atomsOf(cell: string): Atoms;
}

/** Conditions of one kind can be compared. */
export function kindOf(type: ConditionType): string {
  return type === 'integer' || type === 'decimal' ? 'number' : type === 'enum' ? 'text' : type;
}

const alone = (axis: Axis, own: Axis): Placed => ({
  axis,
  space: axis.all,
  atomsOf: (cell) => own.readings.get(cell)?.atoms ?? axis.all,
});

/** A value matches in any case, unless its own table tells two spellings apart. */
function valueKeys({ values }: NamedAxis): string[] {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(fold(value), (counts.get(fold(value)) ?? 0) + 1);
  return values.map((value) => (counts.get(fold(value)) === 1 ? fold(value) : value));
}

/** A value that only another table lists falls under “any”, “otherwise” and “not …”, as it would once it was added. */
function placeNamed(owns: NamedAxis[]): Placed[] {
  const places = new Map<string, number>();
  const values: string[] = [];
  const placesOf = owns.map((own) =>
    valueKeys(own).map((key, at) => {
      if (!places.has(key)) places.set(key, values.push(own.values[at] ?? key) - 1);
      return places.get(key) as number;
    }),
  );
  const open = owns.some((own) => own.open);
  const size = values.length + Number(open);
  const axis: NamedAxis = { ...(owns[0] as NamedAxis), values, open, size, all: atomsBetween(0, size) };
  const atomsAt = (list: (number | undefined)[]): Atoms =>
    unionOf(list.flatMap((at) => (at === undefined ? [] : [[at, at + 1]])));
  const namedIn = (cell: { values: { text: string }[] }): Atoms =>
    atomsAt(cell.values.map(({ text }) => places.get(fold(text))));

  return owns.map((own, member): Placed => {
    const { type, domain = '' } = own.condition;
    const ownPlaces = placesOf[member] ?? [];
    const known = new Set(own.values.map(fold));
    const excluded = readCell(domain, type);
    const reach = own.open ? axis.all : atomsBetween(0, values.length);
    const space = excluded.kind === 'values' && excluded.negated ? minus(reach, namedIn(excluded)) : reach;
    const foreign = minus(space, atomsAt(ownPlaces));
    const atomsOf = (text: string): Atoms => {
      const held = membership(own.readings.get(text)?.atoms ?? own.all, own.size);
      const inside = atomsAt(ownPlaces.filter((_, at) => held[at]));
      if (foreign.length === 0) return inside;
      const cell = readCell(text, type, known);
      if (cell.kind !== 'values') return unionOf([inside, foreign]);
      return cell.negated ? unionOf([inside, minus(foreign, namedIn(cell))]) : inside;
    };
    return { axis, space, atomsOf };
  });
}

function wholeAtoms({ stretches }: OrderedAxis): Atoms {
  return unionOf(
    stretches.flatMap(({ from, to }, at) => {
      const least = from.after ? Math.floor(from.value) + 1 : Math.ceil(from.value);
      return least < to.value || (least === to.value && to.after) ? [[at, at + 1]] : [];
    }),
  );
}

/** Cells in units that cannot be compared, such as kg and lb, end up on different axes. */
function placeOrdered(owns: OrderedAxis[]): Placed[] {
  const domainOf = (own: Axis): string => (own.domainFault ? '' : (own.condition.domain ?? ''));
  const cellsOf = (own: Axis): string[] => [
    domainOf(own),
    ...[...own.readings].flatMap(([text, { fault }]) => (fault ? [] : text)),
  ];
  const placed = new Map<Axis, Placed>();
  for (let pending = owns; pending[0]; pending = pending.filter((own) => !placed.has(own))) {
    const [first] = pending;
    const type = pending.some((own) => own.type === 'decimal') ? 'decimal' : first.type;
    const axis = buildAxis(
      { ...first.condition, type, domain: undefined },
      pending.flatMap(cellsOf),
    ) as OrderedAxis;
    const fitting = pending.filter((own) => cellsOf(own).every((text) => !axis.readings.get(text)?.fault));
    if (fitting.length === 0) placed.set(first, alone(first, first));
    const whole =
      type === 'decimal' && fitting.some((own) => own.type === 'integer') ? wholeAtoms(axis) : undefined;
    for (const own of fitting) {
      const space = axis.readings.get(domainOf(own))?.atoms ?? axis.all;
      const atomsOf = (text: string): Atoms =>
        own.readings.get(text)?.fault ? space : common(axis.readings.get(text)?.atoms ?? space, space);
      placed.set(own, { axis, space, atomsOf, whole: own.type === 'integer' ? whole : undefined });
    }
  }
  return owns.map((own) => placed.get(own) as Placed);
}

/** Puts the axes that several tables have for one condition, all of one kind, on a common one. */
export function placeTogether(owns: Axis[]): Placed[] {
  const [first] = owns;
  if (!first) return [];
  if (owns.length === 1 || first.condition.type === 'boolean') return owns.map((own) => alone(first, own));
  return first.kind === 'named' ? placeNamed(owns as NamedAxis[]) : placeOrdered(owns as OrderedAxis[]);
}

import { common, covers, minus, overlap, runsOf, type Atoms } from './atoms';

/** A set of atoms for each condition. */
export type Box = readonly Atoms[];

/** For each condition, whether a column should hold one unbroken range of it. */
export type Unbroken = readonly boolean[];

/** Work is counted, not timed, so that every computer gives the same columns. */
export interface Budget {
  steps: number;
}

export const side = (box: Box, axis: number): Atoms => box[axis] as Atoms;

export function withSide(box: Box, axis: number, atoms: Atoms): Box {
  const copy = box.slice();
  copy[axis] = atoms;
  return copy;
}

export function meet(a: Box, b: Box): boolean {
  for (let axis = 0; axis < a.length; axis++) if (!overlap(a[axis] as Atoms, b[axis] as Atoms)) return false;
  return true;
}

export function contains(outer: Box, inner: Box): boolean {
  for (let axis = 0; axis < inner.length; axis++)
    if (!covers(outer[axis] as Atoms, inner[axis] as Atoms)) return false;
  return true;
}

export const intersection = (a: Box, b: Box): Box => a.map((atoms, axis) => common(atoms, side(b, axis)));

export const isEmpty = (box: Box): boolean => box.some((atoms) => atoms.length === 0);

export function partsOf(atoms: Atoms, unbroken: boolean | undefined): Atoms[] {
  return atoms.length === 0 ? [] : unbroken && atoms.length > 2 ? runsOf(atoms) : [atoms];
}

/** What is left of `box` without `hole`, as disjoint boxes. */
export function without(box: Box, hole: Box, unbroken: Unbroken): Box[] {
  if (!meet(box, hole)) return [box];
  const pieces: Box[] = [];
  let rest = box;
  box.forEach((atoms, axis) => {
    if (covers(side(hole, axis), atoms)) return;
    for (const part of partsOf(minus(atoms, side(hole, axis)), unbroken[axis]))
      pieces.push(withSide(rest, axis, part));
    rest = withSide(rest, axis, common(atoms, side(hole, axis)));
  });
  return pieces;
}

/** Orders boxes as a person reads a table: by the first condition, then by the second. */
export function inReadingOrder(a: Box, b: Box): number {
  for (let axis = 0; axis < a.length; axis++) {
    const order = (side(a, axis)[0] ?? 0) - (side(b, axis)[0] ?? 0);
    if (order !== 0) return order;
  }
  return 0;
}

/**
 * The cells of a condition cut its values into atoms: stretches that no cell tells apart.
 * A set of atoms is the bits of a bigint, and a box has one such set for each condition.
 */
export type Box = readonly bigint[];

/** For each condition, whether a column should hold one unbroken range of it. */
export type Unbroken = readonly boolean[];

/** Work is counted, not timed, so that every computer gives the same columns. */
export interface Budget {
  steps: number;
}

export const side = (box: Box, axis: number): bigint => box[axis] ?? 0n;

/** The atoms from `start` up to, but not including, `end`. */
export const atomsBetween = (start: number, end: number): bigint =>
  end > start ? (1n << BigInt(end)) - (1n << BigInt(start)) : 0n;

export function withSide(box: Box, axis: number, atoms: bigint): Box {
  const copy = box.slice();
  copy[axis] = atoms;
  return copy;
}

export function meet(a: Box, b: Box): boolean {
  for (let axis = 0; axis < a.length; axis++) if ((side(a, axis) & side(b, axis)) === 0n) return false;
  return true;
}

export function contains(outer: Box, inner: Box): boolean {
  for (let axis = 0; axis < inner.length; axis++) {
    if ((side(outer, axis) & side(inner, axis)) !== side(inner, axis)) return false;
  }
  return true;
}

export const intersection = (a: Box, b: Box): Box => a.map((atoms, axis) => atoms & side(b, axis));

export const isEmpty = (box: Box): boolean => box.includes(0n);

/** The unbroken stretches of a set, lowest first. */
export function runsOf(atoms: bigint): bigint[] {
  const runs: bigint[] = [];
  for (let rest = atoms; rest !== 0n;) {
    const after = rest & (rest + (rest & -rest));
    runs.push(rest ^ after);
    rest = after;
  }
  return runs;
}

export function highestAtom(atoms: bigint): number {
  // The nearest power of two is the answer, or one above it.
  const near = Math.round(Math.log2(Number(atoms)));
  if (Number.isFinite(near)) return atoms >> BigInt(near) === 0n ? near - 1 : near;
  const hex = atoms.toString(16);
  return hex.length * 4 + 27 - Math.clz32(parseInt(hex.charAt(0), 16));
}

export const lowestAtom = (atoms: bigint): number => highestAtom(atoms & -atoms);

export function countAtoms(atoms: bigint): number {
  return runsOf(atoms).reduce((count, run) => count + highestAtom(run) - lowestAtom(run) + 1, 0);
}

export function partsOf(atoms: bigint, unbroken: boolean | undefined): bigint[] {
  return unbroken ? runsOf(atoms) : atoms === 0n ? [] : [atoms];
}

/** What is left of `box` without `hole`, as disjoint boxes. */
export function without(box: Box, hole: Box, unbroken: Unbroken): Box[] {
  if (!meet(box, hole)) return [box];
  const pieces: Box[] = [];
  let rest = box;
  box.forEach((atoms, axis) => {
    for (const part of partsOf(atoms & ~side(hole, axis), unbroken[axis]))
      pieces.push(withSide(rest, axis, part));
    rest = withSide(rest, axis, atoms & side(hole, axis));
  });
  return pieces;
}

/** Orders boxes as a person reads a table: by the first condition, then by the second. */
export function inReadingOrder(a: Box, b: Box): number {
  for (let axis = 0; axis < a.length; axis++) {
    const [x, y] = [side(a, axis), side(b, axis)];
    if (x !== y && (x & -x) !== (y & -y)) return (x & -x) < (y & -y) ? -1 : 1;
  }
  return 0;
}

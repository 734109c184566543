/**
 * The cells of a condition cut its values into atoms: stretches that no cell tells apart. A set of atoms is
 * the edges of its unbroken runs, rising: [2, 5, 7, 8] holds 2, 3, 4 and 7. Most sets are one run.
 */
export type Atoms = readonly number[];

export const NO_ATOMS: Atoms = [];

/** The atoms from `start` up to, but not including, `end`. */
export const atomsBetween = (start: number, end: number): Atoms => (end > start ? [start, end] : NO_ATOMS);

export function overlap(a: Atoms, b: Atoms): boolean {
  for (let i = 0, j = 0; i < a.length && j < b.length;) {
    if ((a[i + 1] as number) <= (b[j] as number)) i += 2;
    else if ((b[j + 1] as number) <= (a[i] as number)) j += 2;
    else return true;
  }
  return false;
}

export function covers(outer: Atoms, inner: Atoms): boolean {
  for (let i = 0, j = 0; j < inner.length; j += 2) {
    while (i < outer.length && (outer[i + 1] as number) < (inner[j + 1] as number)) i += 2;
    if (i === outer.length || (outer[i] as number) > (inner[j] as number)) return false;
  }
  return true;
}

// Which atoms a combination keeps: those in the first set alone, in the second alone, or in both.
const FIRST = 2;
const SECOND = 4;
const BOTH = 8;

function combine(a: Atoms, b: Atoms, keep: number): Atoms {
  const edges: number[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length;) {
    const order = j === b.length ? -1 : i === a.length ? 1 : (a[i] as number) - (b[j] as number);
    const edge = (order < 0 ? a[i] : b[j]) as number;
    if (order <= 0) i++;
    if (order >= 0) j++;
    // After an odd number of its edges, we are inside a set.
    if (((keep >> ((i & 1) + 2 * (j & 1))) & 1) !== (edges.length & 1)) edges.push(edge);
  }
  return edges;
}

export const common = (a: Atoms, b: Atoms): Atoms => (covers(b, a) ? a : combine(a, b, BOTH));
export const union = (a: Atoms, b: Atoms): Atoms => (covers(a, b) ? a : combine(a, b, FIRST | SECOND | BOTH));
export const minus = (a: Atoms, b: Atoms): Atoms => combine(a, b, FIRST);

/** By halves, so that thousands of scattered sets take no quadratic time. */
export function unionOf(sets: Atoms[], from = 0, to = sets.length): Atoms {
  if (to - from < 2) return sets[from] ?? NO_ATOMS;
  const middle = (from + to) >> 1;
  return union(unionOf(sets, from, middle), unionOf(sets, middle, to));
}

/** The unbroken stretches of a set, lowest first. */
export function runsOf(atoms: Atoms): Atoms[] {
  const runs: Atoms[] = [];
  for (let at = 0; at < atoms.length; at += 2) runs.push(atoms.slice(at, at + 2));
  return runs;
}

export function countAtoms(atoms: Atoms): number {
  let count = 0;
  for (let at = 0; at < atoms.length; at += 2) count += (atoms[at + 1] as number) - (atoms[at] as number);
  return count;
}

/** Equal for equal sets. A number where one will do, since a map finds those sooner. */
export function keyOf(atoms: Atoms): number | string {
  const end = atoms[1] as number;
  return atoms.length === 2 && end < 1 << 15 ? ((atoms[0] as number) << 15) | end : atoms.join();
}

/** Whether each of the first `size` atoms is in the set. */
export function membership(atoms: Atoms, size: number): boolean[] {
  const inside = new Array<boolean>(size).fill(false);
  for (const [start, end] of runsOf(atoms)) inside.fill(true, start, end);
  return inside;
}

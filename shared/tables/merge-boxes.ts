import {
  contains,
  countAtoms,
  inReadingOrder,
  meet,
  partsOf,
  side,
  without,
  withSide,
  type Box,
  type Budget,
  type Unbroken,
} from './boxes';
import { AtomsMap } from './atoms-map';
import { findGaps } from './find-gaps';

// Regrowing compares every box with every other, and nobody reads this many columns anyway.
const MOST_TO_REGROW = 800;
const ROUNDS = 4;
// A round that saves less than one column in this many is the last.
const WORTH_ANOTHER_ROUND = 6;

/** Joins boxes that differ in one condition only, until no two do. */
function joinTwins(boxes: Box[], unbroken: Unbroken): Box[] {
  if (boxes.length < 2) return boxes;
  const codes = new AtomsMap<string>();
  let count = 0;
  const nextCode = (): string => String.fromCharCode(count >> 7, count++ & 0x7f);
  const codeOf = (atoms: bigint): string => codes.obtain(atoms, nextCode);
  let coded = boxes.map((box) => ({ box, code: box.map(codeOf).join('') }));
  const width = unbroken.length;
  for (let axis = width - 1, idle = 0; idle < width && coded.length > 1; axis = (axis + width - 1) % width) {
    const twins = new Map<string, typeof coded>();
    for (const entry of coded) {
      const key = entry.code.slice(0, axis * 2) + entry.code.slice(axis * 2 + 2);
      const group = twins.get(key);
      if (group) group.push(entry);
      else twins.set(key, [entry]);
    }
    const joined = [...twins].flatMap(([key, group]) => {
      const [first] = group;
      if (!first || group.length === 1) return group;
      const union = group.reduce((atoms, { box }) => atoms | side(box, axis), 0n);
      return partsOf(union, unbroken[axis]).map((atoms) => ({
        box: withSide(first.box, axis, atoms),
        code: key.slice(0, axis * 2) + codeOf(atoms) + key.slice(axis * 2),
      }));
    });
    idle = joined.length < coded.length ? 1 : idle + 1;
    coded = joined;
  }
  return coded.map(({ box }) => box);
}

/** For each axis, the boxes that `box` would run into if it grew along it. */
function neighbours(box: Box, others: Iterable<Box>): Box[][] {
  const found = box.map((): Box[] => []);
  for (const other of others) {
    let apart = -1;
    for (let axis = 0; axis < box.length && apart !== -2; axis++) {
      if ((side(box, axis) & side(other, axis)) === 0n) apart = apart === -1 ? axis : -2;
    }
    if (apart >= 0) found[apart]?.push(other);
  }
  return found;
}

/** `box`, stretched along one axis as far as the boxes beside it reach. */
function stretched(box: Box, axis: number, beside: Box[], unbroken: Unbroken, budget: Budget): Box {
  let reach = beside.reduce((atoms, other) => atoms | side(other, axis), 0n);
  // Most neighbours leave part of the box's face bare, which shows without a search.
  const faced = (atoms: bigint, at: number): boolean =>
    at === axis || (beside.reduce((union, other) => union | side(other, at), 0n) & atoms) === atoms;
  if (!box.every(faced)) return box;
  if (beside.length > 1) {
    const holes = findGaps(withSide(box, axis, reach), beside, [], budget, Infinity);
    if (!holes.complete) return box;
    for (const hole of holes.boxes) reach &= ~side(hole, axis);
  }
  const own = side(box, axis);
  return withSide(box, axis, partsOf(reach | own, unbroken[axis]).find((run) => (run & own) !== 0n) ?? own);
}

const volume = (box: Box): number => box.reduce((product, atoms) => product * countAtoms(atoms), 1);

/** Lets each box take over what it can of its neighbours, wherever that does not add a box. */
function regrow(boxes: Box[], unbroken: Unbroken, budget: Budget): Box[] {
  const pool = new Set(boxes);
  const largestFirst = boxes.map((box) => ({ box, size: volume(box) })).sort((a, b) => b.size - a.size);
  for (let { box } of largestFirst) {
    if (!pool.has(box) || budget.steps < 0) continue;
    budget.steps -= pool.size;
    let around = neighbours(box, pool);
    for (let axis = 0; axis < box.length; axis++) {
      const beside = around[axis] ?? [];
      const own = side(box, axis);
      const touches = (other: Box): boolean => (side(other, axis) & ((own << 1n) | (own >> 1n))) !== 0n;
      if (unbroken[axis] ? !beside.some(touches) : beside.length === 0) continue;
      const grown = stretched(box, axis, beside, unbroken, budget);
      if (contains(box, grown)) continue;
      const touched = beside.filter((other) => meet(other, grown));
      const left = joinTwins(
        touched.flatMap((other) => without(other, grown, unbroken)),
        unbroken,
      );
      if (left.length > touched.length) continue;
      for (const other of [box, ...touched]) pool.delete(other);
      for (const other of [grown, ...left]) pool.add(other);
      box = grown;
      budget.steps -= pool.size;
      around = neighbours(box, pool);
    }
  }
  return [...pool];
}

/** The same region in as few disjoint boxes as a short search finds. */
export function mergeBoxes(boxes: Box[], unbroken: Unbroken, budget: Budget): Box[] {
  if (boxes.length < 2) return boxes;
  let best = joinTwins(boxes, unbroken);
  for (let round = 0; round < ROUNDS && best.length > 2 && best.length <= MOST_TO_REGROW; round++) {
    const next = joinTwins(regrow(best, unbroken, budget), unbroken);
    const saved = best.length - next.length;
    if (saved > 0) best = next;
    if (saved * WORTH_ANOTHER_ROUND <= best.length) break;
  }
  return best.sort(inReadingOrder);
}

import { countAtoms, covers, keyOf, minus, overlap, union, unionOf, type Atoms } from './atoms';
import {
  contains,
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
import { findGaps } from './find-gaps';

// Regrowing compares every box with every other, and nobody reads this many columns anyway.
const MOST_TO_REGROW = 800;
const ROUNDS = 4;
// A round that saves less than one column in this many is the last.
const WORTH_ANOTHER_ROUND = 6;

/** Joins boxes that differ in one condition only, until no two do. */
function joinTwins(boxes: Box[], unbroken: Unbroken): Box[] {
  if (boxes.length < 2) return boxes;
  const codes = new Map<number | string, string>();
  const codeOf = (atoms: Atoms): string => {
    const key = keyOf(atoms);
    if (!codes.has(key)) codes.set(key, String.fromCharCode(codes.size >> 7, codes.size & 0x7f));
    return codes.get(key) as string;
  };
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
    if (twins.size === coded.length) {
      idle += 1;
      continue;
    }
    const joined: typeof coded = [];
    twins.forEach((group, key) => {
      const first = group[0] as (typeof coded)[number];
      if (group.length === 1) return void joined.push(first);
      for (const atoms of partsOf(unionOf(group.map(({ box }) => side(box, axis))), unbroken[axis])) {
        const code = key.slice(0, axis * 2) + codeOf(atoms) + key.slice(axis * 2);
        joined.push({ box: withSide(first.box, axis, atoms), code });
      }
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
      if (!overlap(box[axis] as Atoms, other[axis] as Atoms)) apart = apart === -1 ? axis : -2;
    }
    if (apart >= 0) found[apart]?.push(other);
  }
  return found;
}

/** `box`, stretched along one axis as far as the boxes beside it reach. */
function stretched(box: Box, axis: number, beside: Box[], unbroken: Unbroken, budget: Budget): Box {
  const spread = (at: number): Atoms => unionOf(beside.map((other) => side(other, at)));
  // Most neighbours leave part of the box's face bare, which shows without a search.
  if (!box.every((atoms, at) => at === axis || covers(spread(at), atoms))) return box;
  let reach = spread(axis);
  if (beside.length > 1) {
    const holes = findGaps(withSide(box, axis, reach), beside, [], budget, Infinity);
    if (!holes.complete) return box;
    for (const hole of holes.boxes) reach = minus(reach, side(hole, axis));
  }
  const own = side(box, axis);
  return withSide(
    box,
    axis,
    partsOf(union(reach, own), unbroken[axis]).find((run) => overlap(run, own)) ?? own,
  );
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
      if (beside.length === 0) continue;
      const own = side(box, axis);
      const touches = (other: Box): boolean => side(other, axis).some((edge) => own.includes(edge));
      if (unbroken[axis] && !beside.some(touches)) continue;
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

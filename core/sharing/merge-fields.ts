import { isDeepStrictEqual as same } from 'node:util';

export type Fields = Record<string, unknown>;

export const CLASH = Symbol('clash');

/** Inside an item, only these lists are sets. In any other an entry's position may mean something, as a rule's cells do. */
const SETS_IN_ITEMS = new Set(['basis']);

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

function isItems(list: unknown[]): boolean {
  const ids = list.map((item) => (isFields(item) ? item.id : undefined));
  return !ids.includes(undefined) && new Set(ids).size === ids.length;
}

/** Of any two entries, the one comes first that a side put first. Undefined if no order does that for all. */
function bothOrders(before: string[], mine: string[], yours: string[]): string[] | undefined {
  if (same(before, mine)) return yours;
  if (same(before, yours) || same(mine, yours)) return mine;
  const places = [mine, yours].map((keys) => new Map(keys.map((key, at) => [key, at])));
  const isSwapped = (first = '', second = ''): boolean =>
    places.some((place) => (place.get(first) ?? 0) > (place.get(second) ?? 0));
  const order = new Map(
    before.map((key, at) => {
      const ahead = before.filter((other, its) =>
        its < at ? !isSwapped(other, key) : isSwapped(key, other),
      );
      return [ahead.length, key];
    }),
  );
  return order.size === before.length ? before.flatMap((_, at) => order.get(at) ?? []) : undefined;
}

/** Keeps the reordering that each side made, and puts each new entry after the one that it followed. */
function mergeOrder(base: string[], ours: string[], theirs: string[]): string[] | typeof CLASH {
  const [inOurs, inTheirs] = [new Set(ours), new Set(theirs)];
  const kept = new Set(base.filter((key) => inOurs.has(key) && inTheirs.has(key)));
  const [before = [], mine = [], yours = []] = [base, ours, theirs].map((keys) =>
    keys.filter((key) => kept.has(key)),
  );
  const order = bothOrders(before, mine, yours);
  if (!order) return CLASH;
  const following = new Map<string | undefined, string[]>();
  for (const keys of [ours, theirs]) {
    let last: string | undefined;
    for (const key of keys) {
      if (kept.has(key)) last = key;
      else if (!following.get(last)?.push(key)) following.set(last, [key]);
    }
  }
  return [...new Set([undefined, ...order].flatMap((key) => [key ?? [], following.get(key) ?? []].flat()))];
}

// Rules fit only the conditions that they were written for, and under some hit policies their order decides.
function rulesCanMix(ours: Fields, theirs: Fields): boolean {
  const shapeOf = ({ conditions, outcomes, hitPolicy }: Fields): unknown[] => [
    conditions,
    outcomes,
    hitPolicy,
  ];
  return same(shapeOf(ours), shapeOf(theirs)) && !/first|order/.test(String(ours.hitPolicy));
}

/**
 * Merges two descendants of a story's data, whatever fields it has: objects by key, items by id, sets by content.
 * `isRecorded` tells a value whose loss loses nothing, because a brief's answers keep it.
 */
export function mergeFields(
  sides: [base: Fields, ours: Fields, theirs: Fields],
  isRecorded: (value: Fields) => boolean = () => false,
): Fields | typeof CLASH {
  function mergeEach(
    keys: string[],
    maps: Map<string, unknown>[],
    isSet: (key: string) => boolean,
  ): [string, unknown][] | typeof CLASH {
    const entries = keys.map((key): [string, unknown] => [
      key,
      mergeValue(
        maps.map((map) => map.get(key)),
        isSet(key),
      ),
    ]);
    return entries.some(([, value]) => value === CLASH)
      ? CLASH
      : entries.filter(([, value]) => value !== undefined);
  }

  function mergeObjects(objects: Fields[], isSet: (key: string) => boolean): Fields | typeof CLASH {
    const maps = objects.map((object) => new Map(Object.entries(object)));
    const entries = mergeEach(Object.keys({ ...objects[1], ...objects[2] }), maps, isSet);
    return entries === CLASH ? CLASH : Object.fromEntries(entries);
  }

  function mergeLists(lists: unknown[][], isSet: boolean): unknown {
    const haveIds = lists.every(isItems);
    if (!haveIds && !isSet) return CLASH;
    const keyOf = (entry: unknown): string => JSON.stringify(haveIds ? (entry as Fields).id : entry);
    const maps = lists.map((list) => new Map(list.map((entry) => [keyOf(entry), entry])));
    const [base = [], ours = [], theirs = []] = maps.map((map) => [...map.keys()]);
    const order = mergeOrder(base, ours, theirs);
    const entries = order === CLASH ? CLASH : mergeEach(order, maps, () => false);
    return entries === CLASH ? CLASH : entries.map(([, value]) => value);
  }

  function mergeValue(values: unknown[], isSet: boolean): unknown {
    const [base, ours, theirs] = values;
    if (same(ours, theirs) || same(base, theirs)) return ours;
    if (same(base, ours)) return theirs;
    // An empty list is left out of the file.
    const lists = values.map((value) => value ?? []);
    if (lists.every(Array.isArray)) return mergeLists(lists, isSet);
    if (!isFields(ours) || !isFields(theirs)) return CLASH;
    if (isRecorded(ours) && isRecorded(theirs)) return ours;
    // What a person made their own stands whole against what code rewrote, and is then shown as stale.
    if (isFields(base) && base.follows && ours.follows !== theirs.follows)
      return ours.follows ? theirs : ours;
    if (ours.kind !== theirs.kind || !rulesCanMix(ours, theirs)) return CLASH;
    return mergeObjects([isFields(base) ? base : {}, ours, theirs], (key) => SETS_IN_ITEMS.has(key));
  }

  return mergeObjects(sides, () => true);
}

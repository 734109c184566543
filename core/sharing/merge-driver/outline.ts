/** A piece of a text with the pieces under it. Its key tells it from its siblings, also after an edit. */
export interface Part {
  key: string;
  text: string;
  parts: Part[];
}

export type Sides<Value> = Record<'base' | 'ours' | 'theirs', Value>;

export function mapSides<From, To>({ base, ours, theirs }: Sides<From>, map: (side: From) => To): Sides<To> {
  return { base: map(base), ours: map(ours), theirs: map(theirs) };
}

class Clash extends Error {}

const keysOf = (parts: Part[]): string[] => parts.map(({ key }) => key);

function isSame(one: Part, other: Part): boolean {
  return (
    one.text === other.text &&
    one.parts.length === other.parts.length &&
    one.parts.every((part, at) => isSame(part, other.parts[at] as Part))
  );
}

/** The value that changed, if only one did. */
function changedOf({ base, ours, theirs }: Sides<string | undefined>): string | undefined {
  if (ours === theirs || base === theirs) return ours;
  if (base === ours) return theirs;
  throw new Clash();
}

/** Siblings by key. Repeats are numbered, and a heading that was reworded is known by what stands under it. */
function byKey(parts: Part[], base?: Map<string, Part>): Map<string, Part> {
  const keyed = new Map<string, Part>();
  const own = new Set(keysOf(parts));
  const gone = [...(base ?? [])].filter(([, { key }]) => !own.has(key));
  for (const part of parts) {
    const under = new Set(keysOf(part.parts));
    const renamed = gone.find(([, old]) => old.parts.some(({ key }) => under.has(key)));
    let key = base?.has(part.key) ? part.key : (renamed?.[0] ?? part.key);
    while (keyed.has(key)) key += '\n';
    keyed.set(key, part);
  }
  return keyed;
}

/** Follows the side that reordered. What the other added goes after its neighbour, and after this side's additions. */
function mergeOrder(sides: Sides<Map<string, Part>>): string[] {
  const keys = mapSides(sides, (side) => [...side.keys()]);
  const isKept = (key: string): boolean => Object.values(sides).every((side) => side.has(key));
  const kept = mapSides(keys, (side) => side.filter(isKept).join('\0'));
  const [order, other] = changedOf(kept) === kept.ours ? [keys.ours, keys.theirs] : [keys.theirs, keys.ours];
  const isOwnAddition = (key?: string): boolean =>
    key !== undefined && !sides.base.has(key) && !other.includes(key);
  let at = 0;
  for (const key of other) {
    if (order.includes(key)) at = order.indexOf(key) + 1;
    else {
      while (isOwnAddition(order[at])) at++;
      order.splice(at++, 0, key);
    }
  }
  return order;
}

function mergePart(base: Part | undefined, ours: Part | undefined, theirs: Part | undefined): Part[] {
  if (!ours || !theirs) {
    const left = ours ?? theirs;
    if (base && left && !isSame(base, left)) throw new Clash();
    return left && !base ? [left] : [];
  }
  const was = byKey(base?.parts ?? []);
  const sides = { base: was, ours: byKey(ours.parts, was), theirs: byKey(theirs.parts, was) };
  const adds = (side: Map<string, Part>, other: Map<string, Part>): boolean =>
    [...side.keys()].some((key) => !was.has(key) && !other.has(key));
  // Where a piece is known by its words, this is how two rewordings of it look.
  const bothDropped = [...was.keys()].some((key) => !sides.ours.has(key) && !sides.theirs.has(key));
  if (bothDropped && adds(sides.ours, sides.theirs) && adds(sides.theirs, sides.ours)) throw new Clash();
  const parts = mergeOrder(sides).flatMap((key) =>
    mergePart(was.get(key), sides.ours.get(key), sides.theirs.get(key)),
  );
  const text = changedOf({ base: base?.text, ours: ours.text, theirs: theirs.text }) ?? '';
  return [{ key: ours.key, text, parts }];
}

/** Both sides' changes, or undefined where both changed one piece. Every piece of the result is one side's own. */
export function mergeOutlines({ base, ours, theirs }: Sides<Part>): Part | undefined {
  try {
    return mergePart(base, ours, theirs)[0];
  } catch (error) {
    if (error instanceof Clash) return undefined;
    throw error;
  }
}

/** A registry's names, in the order of its entries. */
export function keysOf<Key extends string>(registry: Record<Key, unknown>): Key[] {
  return Object.keys(registry) as Key[];
}

/** An object with one entry for each key. */
export function byKey<Key extends string, Value>(
  keys: readonly Key[],
  valueOf: (key: Key) => Value,
): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

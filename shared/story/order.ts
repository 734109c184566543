interface Entry {
  id: string;
}

/** The entries that `model` has too, in its order. They swap places among themselves, and the others stay put. */
export function inOrderOf<T extends Entry>(entries: T[], model: readonly Entry[]): T[] {
  const byId = new Map(entries.map((entry) => [entry.id, entry]));
  const shared = [...new Set(model.flatMap(({ id }) => byId.get(id) ?? []))];
  const isShared = new Set(shared);
  let next = 0;
  return entries.map((entry) => (isShared.has(entry) ? (shared[next++] ?? entry) : entry));
}

export function isInOrderOf(entries: Entry[], model: readonly Entry[]): boolean {
  return inOrderOf(entries, model).every((entry, at) => entry === entries[at]);
}

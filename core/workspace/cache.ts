import type { Workspace } from './workspace';

/** Makes one value for each object, and keeps it for as long as that object lives. */
export function oncePer<Owner extends object, T>(make: (owner: Owner) => T): (owner: Owner) => T {
  const values = new WeakMap<Owner, T>();
  return (owner) => {
    if (!values.has(owner)) values.set(owner, make(owner));
    return values.get(owner) as T;
  };
}

/** `version` is whatever the value is made from, such as a file's text. Another version replaces the value. */
type Cache<T> = (workspace: Workspace, key: string, version: string, make: () => T) => T;

/** A cache of what is derived from a workspace's files. A failure is never kept. */
export function workspaceCache<T>(): Cache<T> {
  const entriesOf = oncePer((_: Workspace) => new Map<string, { version: string; value: T }>());
  return (workspace, key, version, make) => {
    const entries = entriesOf(workspace);
    const known = entries.get(key);
    if (known?.version === version) return known.value;
    const value = make();
    entries.set(key, { version, value });
    if (value instanceof Promise) value.catch(() => entries.delete(key));
    return value;
  };
}

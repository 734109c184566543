import { inOrderOf } from '../story/order';
import type { Approval, Approved, Snapshot } from './approval';
import { isSame } from './canonical';

type Lookup = ReadonlyMap<string, Approval>;
type Part<Value> = (approval: Approval) => Value;
type ListName =
  | 'claims'
  | 'scenarios'
  | 'tables'
  | 'invariants'
  | 'outOfScope'
  | 'setupNotes'
  | 'deferred'
  | 'decisions'
  | 'cases';
type Entry<Name extends ListName> = NonNullable<Snapshot[Name]>[number];

export function oldestFirst(one: Approval, other: Approval): number {
  return `${one.at} ${one.digest}` < `${other.at} ${other.digest}` ? -1 : 1;
}

function parentsOf({ parents }: Approval, all: Lookup): Approval[] {
  return parents.flatMap((digest) => all.get(digest) ?? []);
}

/** All that come before any of these. */
export function ancestorsOf(approvals: Approval[], all: Lookup): Set<Approval> {
  const found = new Set(approvals.flatMap((approval) => parentsOf(approval, all)));
  for (const approval of found) for (const parent of parentsOf(approval, all)) found.add(parent);
  return found;
}

function newest(approvals: Approval[], all: Lookup): Approval[] {
  if (approvals.length < 2) return approvals;
  const earlier = ancestorsOf(approvals, all);
  return [...new Set(approvals)].filter((approval) => !earlier.has(approval)).sort(oldestFirst);
}

/** The values that the heads last gave a part, oldest first: one, unless it was changed in parallel. */
function lastValues<Value>(heads: Approval[], all: Lookup, part: Part<Value>): Value[] {
  const known = new Map<Approval, Approval[]>();
  const setters = (approval: Approval): Approval[] => {
    let found = known.get(approval);
    if (found) return found;
    found = newest(parentsOf(approval, all).flatMap(setters), all);
    const value = part(approval);
    const inherited = found.length > 0 ? found.every((one) => isSame(part(one), value)) : value === undefined;
    known.set(approval, (found = inherited ? found : [approval]));
    return found;
  };
  return newest(heads.flatMap(setters), all).map(part);
}

function merge(heads: Approval[], latest: Approval, all: Lookup): Approved {
  const value = <Value>(part: Part<Value>): Value => lastValues(heads, all, part).at(-1) ?? part(latest);
  const idsIn = (name: ListName): string[] => [
    ...new Set(heads.flatMap(({ snapshot }) => snapshot[name]?.map(({ id }) => id) ?? [])),
  ];
  const versions = <Name extends ListName>(name: Name, id: string): (Entry<Name> | undefined)[] =>
    lastValues(heads, all, ({ snapshot }) => snapshot[name]?.find((item) => item.id === id));
  const list = <Name extends ListName>(name: Name): Entry<Name>[] =>
    idsIn(name).flatMap((id) => versions(name, id).filter(Boolean).at(-1) ?? []);

  // Only the hash can be disputed: a branch that moved a scenario yields to one that reworded it.
  const hashes = (id: string): (string | undefined)[] =>
    lastValues(heads, all, ({ snapshot }) => snapshot.scenarios.find((item) => item.id === id)?.hash);
  const scenario = (id: string): Snapshot['scenarios'] => {
    const hash = hashes(id).filter(Boolean).at(-1);
    return versions('scenarios', id)
      .flatMap((version) => (version && version.hash === hash ? version : []))
      .slice(-1);
  };

  // What all heads hold stands as the last one to move any of it had it.
  const arranged = <Name extends 'claims' | 'scenarios'>(
    name: Name,
    entries: Entry<Name>[],
  ): Entry<Name>[] => {
    const held = heads.map(({ snapshot }) => new Set(snapshot[name].map(({ id }) => id)));
    const shared = ({ snapshot }: Approval): { id: string }[] =>
      snapshot[name].flatMap(({ id }) => (held.every((ids) => ids.has(id)) ? { id } : []));
    return inOrderOf(entries, value(shared));
  };

  const snapshot: Snapshot = {
    title: value((one) => one.snapshot.title),
    language: value((one) => one.snapshot.language),
    adopted: latest.snapshot.adopted,
    tags: value((one) => one.snapshot.tags),
    dependsOn: value((one) => one.snapshot.dependsOn),
    clause: value((one) => one.snapshot.clause),
    frame: {
      description: value((one) => one.snapshot.frame.description),
      background: lastValues(heads, all, (one) => one.snapshot.frame.background).at(-1),
      rules: value((one) => one.snapshot.frame.rules),
    },
    claims: arranged('claims', list('claims')),
    scenarios: arranged('scenarios', idsIn('scenarios').flatMap(scenario)),
    tables: list('tables'),
    invariants: list('invariants'),
    outOfScope: list('outOfScope'),
    setupNotes: list('setupNotes'),
    deferred: list('deferred'),
    ...(heads.some((one) => one.snapshot.decisions) && {
      opening: value((one) => one.snapshot.opening),
      decisions: list('decisions'),
      cases: list('cases'),
    }),
  };
  const retired = value((one) => one.retired);
  const isDisputed = (id: string): boolean => retired || new Set(hashes(id)).size > 1;
  const conflicts = snapshot.scenarios.map(({ id }) => id).filter(isDisputed);
  return {
    story: latest.story,
    file: value((one) => one.file),
    encoding: latest.encoding,
    oddSpaces: latest.oddSpaces,
    retired: retired && conflicts.length === 0,
    snapshot,
    heads,
    latest,
    conflicts,
  };
}

/** What these approvals say together. Changes to different scenarios combine. */
export function mergeApprovals(approvals: Approval[], all: Lookup): Approved | undefined {
  const heads = newest(approvals, all);
  const latest = heads.at(-1);
  if (!latest) return undefined;
  if (heads.length > 1) return merge(heads, latest, all);
  const { story, file, encoding, oddSpaces, retired, snapshot } = latest;
  return { story, file, encoding, oddSpaces, retired, snapshot, heads, latest, conflicts: [] };
}

import { findClause, type Clause, type FoundClause } from '../story/read-clause';
import { quoted } from '../text/plain-text';
import { stemsOf, wordsOf } from '../text/words';
import type { Fault } from './finding';

/** A story, as far as comparing it with others needs. */
export interface Entry {
  /** How a message refers to it. */
  name: string;
  /** The same for two stories that ask for the same. */
  request: string;
  openings?: FoundClause['openings'];
}

// Word order counts: importing CSV into Excel is not importing Excel into CSV.
function requestOf(draft: string, { actor, capability }: Clause): string {
  if (!capability) return wordsOf(draft).join(' ');
  return [actor ?? '', capability].map((part) => [...stemsOf(part)].join(' ')).join('|');
}

export function entryOf(name: string, draft: string, clause: Clause): Entry {
  const found = findClause(draft);
  return {
    name,
    request: requestOf(draft, clause),
    openings: found?.clause.actor && found.clause.capability ? found.openings : undefined,
  };
}

function commonest(values: string[]): string | undefined {
  const counts = new Map<string, number>();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  const [first, second] = [...counts].sort((a, b) => b[1] - a[1]);
  return first && first[1] > (second?.[1] ?? 1) ? first[0] : undefined;
}

/** Gives, for one of the entries, the faults that show only beside the others. */
export function backlogFaults(entries: Entry[]): (entry: Entry) => Fault[] {
  const alike = new Map<string, Entry[]>();
  for (const entry of entries) {
    const group = alike.get(entry.request) ?? [];
    // The first two are enough to give each story a twin.
    if (entry.request && group.length < 2) alike.set(entry.request, [...group, entry]);
  }
  const usual = (['capability', 'benefit'] as const).map((part) => ({
    part,
    words: commonest(entries.flatMap(({ openings }) => openings?.[part] ?? [])),
  }));

  return (entry) => {
    const faults: Fault[] = [];
    const twin = alike.get(entry.request)?.find((other) => other !== entry);
    if (twin) {
      const message = `${twin.name} asks for the same.`;
      faults.push({
        check: 'duplicate-story',
        message,
        fix: 'Keep one of them, or say how they differ.',
        cause: entry.request,
      });
    }
    // The template may end without a benefit, but not do without its "I want".
    const said = entry.openings && { ...entry.openings, capability: entry.openings.capability ?? '' };
    const odd = usual.find(({ part, words }) => words && (said?.[part] ?? words) !== words);
    const own = odd && said?.[odd.part];
    if (odd?.words && own !== undefined) {
      const message = own
        ? `It says ${quoted(own)} where most stories here say ${quoted(odd.words)}.`
        : `It lacks the ${quoted(odd.words)} that most stories here have.`;
      faults.push({
        check: 'not-uniform',
        message,
        fix: 'Use the same wording, so that the backlog is quick to scan.',
        cause: own,
      });
    }
    return faults;
  };
}

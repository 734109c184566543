import MiniSearch from 'minisearch';
import type { Story } from '../../shared/story/story';
import { notRejected } from '../../shared/story/item';
import { termsOf } from './terms';

/** What a story is about: its own words, and what has been made of them. */
export function subjectOf({ title, draft, claims, questions }: Story): string {
  return [title, draft, ...notRejected([...claims, ...questions]).map(({ text }) => text)].join('\n');
}

/** The entries that share at least `shared` words with the subject, the closest first. */
export function ranked<Entry>(
  entries: Entry[],
  textOf: (entry: Entry) => string | { head: string; text: string },
  subject: string,
  shared = 2,
): Entry[] {
  const wanted = new Map<string, number>();
  for (const term of termsOf(subject)) wanted.set(term, (wanted.get(term) ?? 0) + 1);
  // Only the subject's words are indexed, which keeps a large suite quick. All words count towards a text's length.
  const index = new MiniSearch({
    fields: ['head', 'text'],
    tokenize: termsOf,
    processTerm: (term) => (wanted.has(term) ? term : null),
  });
  for (const [id, text] of entries.map(textOf).entries())
    index.add({ id, ...(typeof text === 'string' ? { text } : text) });
  return index
    .search(
      { queries: [...wanted.keys()] },
      { tokenize: (term) => [term], boostTerm: (term) => wanted.get(term) ?? 1 },
    )
    .filter(({ terms }) => terms.length >= Math.min(shared, wanted.size))
    .flatMap(({ id }) => entries[id as number] ?? []);
}

/** Each entry in turn that still fits. */
export function fitting<Entry>(entries: Entry[], sizeOf: (entry: Entry) => number, budget: number): Entry[] {
  let room = budget;
  return entries.filter((entry) => {
    const size = sizeOf(entry);
    if (size > room) return false;
    room -= size;
    return true;
  });
}

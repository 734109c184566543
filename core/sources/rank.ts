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
  textOf: (entry: Entry) => string,
  subject: string,
  shared = 2,
): Entry[] {
  const wanted = new Set(termsOf(subject));
  // Only the subject's words are indexed, which keeps a large suite quick. All words count towards a text's length.
  const index = new MiniSearch({
    fields: ['text'],
    tokenize: termsOf,
    processTerm: (term) => (wanted.has(term) ? term : null),
  });
  index.addAll(entries.map((entry, id) => ({ id, text: textOf(entry) })));
  return index
    .search({ queries: [...wanted] }, { tokenize: (term) => [term] })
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

import MiniSearch from 'minisearch';
import type { Excerpt } from '../../shared/briefs/triage';
import { termsOf } from './terms';

const MOST = 8;

/** The passages closest to a question, best first. One word in common is not enough, unless the question has few. */
export function bestPassages(passages: Excerpt[], question: string, options: string[]): Excerpt[] {
  const index = new MiniSearch({
    fields: ['text', 'heading'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });
  index.addAll(passages.map(({ text, heading = '' }, id) => ({ id, text, heading })));
  const asked = new Set(termsOf(question));
  const hits = index
    .search([question, question, ...options].join(' '))
    .filter(({ match }) =>
      Object.entries(match).some(([term, fields]) => asked.has(term) && fields.includes('text')),
    )
    .filter(({ queryTerms }) => queryTerms.length > 1 || asked.size < 3)
    .flatMap(({ id }) => passages[id as number] ?? []);
  // Each file's best passage comes first, so that a wordy source cannot crowd out one that outranks or contradicts it.
  const leading = new Map<string, Excerpt>();
  for (const hit of hits) if (!leading.has(hit.file)) leading.set(hit.file, hit);
  const highest = [...leading.values()].sort((a, b) => a.rank - b.rank).slice(0, 2);
  const chosen = new Set(
    [...new Set([...highest, ...[...leading.values()].slice(0, 3), ...hits])].slice(0, MOST),
  );
  return hits.filter((hit) => chosen.has(hit));
}

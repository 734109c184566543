import MiniSearch from 'minisearch';
import type { Passage } from '../../shared/briefs/triage';

const MOST = 8;
const STOP_WORDS = new Set(
  `a about after all an and any are as at be been before but by can could did do does for from had happen happens has
  have how i if in into is it its may more must no not of on once one only or our shall should so than that the their
  them then there they this to us was we were what when where which while who why will with would yes you`.split(
    /\s+/,
  ),
);

/** Enough to bring “retry”, “retries” and “retried” together. */
function stem(word: string): string {
  const bare = word.replace(/(?<=..)(ies|ied)$/, 'y').replace(/(?<=...)(ing|ed|als?|es|(?<!s)s)$/, '');
  return bare.replace(/(?<=...)e$/, '').replace(/(\p{L})\1$/u, '$1');
}

function termsOf(text: string): string[] {
  const spaced = text.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2').toLowerCase();
  // Chinese and Japanese have no spaces, so each of their characters is a term.
  const words = spaced.match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|[\p{L}\p{M}\p{N}]+/gu) ?? [];
  return words.filter((word) => !STOP_WORDS.has(word)).map(stem);
}

/** The passages closest to a question, best first. One word in common is not enough, unless the question has few. */
export function bestPassages(passages: Passage[], question: string, options: string[]): Passage[] {
  const index = new MiniSearch({
    fields: ['text', 'heading'],
    tokenize: termsOf,
    processTerm: (term) => term,
  });
  index.addAll(passages.map(({ text, heading = '' }, id) => ({ id, text, heading })));
  const asked = new Set(termsOf(question));
  const hits = index
    .search([question, question, ...options].join(' '))
    .filter(({ queryTerms }) => queryTerms.some((term) => asked.has(term)))
    .filter(({ queryTerms }) => queryTerms.length > 1 || asked.size < 3)
    .flatMap(({ id }) => passages[id as number] ?? []);
  // Each file's best passage comes first, so that a wordy source cannot crowd out one that outranks or contradicts it.
  const leading = new Map<string, Passage>();
  for (const hit of hits) if (!leading.has(hit.file)) leading.set(hit.file, hit);
  const highest = [...leading.values()].sort((a, b) => a.rank - b.rank).slice(0, 2);
  const chosen = new Set(
    [...new Set([...highest, ...[...leading.values()].slice(0, 3), ...hits])].slice(0, MOST),
  );
  return hits.filter((hit) => chosen.has(hit));
}

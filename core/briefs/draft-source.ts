import { blocks, quotation } from '../../shared/markdown/print';
import { termsOf } from '../sources/terms';

const WHOLE_WORDS = 60;
const QUOTED_LINES = 2;

const wordsIn = (text: string): number => text.split(/\s+/).length;

/** A short draft whole; of a long one, the lines or sentences closest to what is asked. */
export function draftSource(draft: string, asked: string): string | undefined {
  const text = draft.trim();
  if (!text) return undefined;
  if (wordsIn(text) <= WHOLE_WORDS) return blocks('The draft:', quotation(text));

  const wanted = new Set(termsOf(asked));
  const lines = text
    .split(/[\r\n]+/)
    .flatMap((line) => (wordsIn(line) > WHOLE_WORDS / 2 ? line.split(/(?<=[.!?])\s+/) : line))
    .map((line) => line.trim().replace(/^[-*+]\s+/, ''))
    .filter((line) => line && !line.startsWith('|'));
  const matches = [...new Set(lines)].map((line) => ({
    line,
    terms: new Set(termsOf(line).filter((term) => wanted.has(term))),
  }));
  // A word that most lines have says little about any of them.
  const weights = new Map(
    [...wanted].map((term) => [term, matches.filter(({ terms }) => terms.has(term)).length ** -2]),
  );
  const closest = matches
    .map(({ line, terms }, at) => ({
      line,
      at,
      shared: [...terms].reduce((sum, term) => sum + (weights.get(term) ?? 0), 0),
    }))
    .sort((a, b) => b.shared - a.shared)
    .filter(({ shared }, place) => place === 0 || (shared > 0 && place < QUOTED_LINES))
    .sort((a, b) => a.at - b.at);
  return closest.length > 0
    ? blocks('From the draft:', ...closest.map(({ line }) => quotation(line)))
    : undefined;
}

import { findQuotation } from '../sources/find-quotation';
import type { Source } from '../sources/source';
import type { Quotation } from '../story/source';
import { QuotableText } from '../text/quotable-text';

// In words. A text without sentence ends is quoted as the model cut it.
const FURTHEST = 60;

/** The whole sentences that `quote` lies in. */
function sentencesAround(passage: string, quote: string): string | undefined {
  const text = new QuotableText(passage);
  const [span] = text.find(quote);
  if (!span) return undefined;
  let [from, to] = span;
  const starts = (word: number): boolean => word === 0 || text.closesAt(word);
  while (!starts(from) && span[0] - from < FURTHEST) from--;
  while (to < text.words.length && !text.closesAt(to) && to - span[1] < FURTHEST) to++;
  const isWhole = starts(from) && text.closesAt(to);
  return isWhole && (from < span[0] || to > span[1]) ? text.quote([from, to]) : undefined;
}

/** A source's words, as whole sentences: a true quotation could still leave out a “not” or an “unless”. */
export function citationIn(sources: Source[], file: string, quote: string): Quotation | null {
  const found = findQuotation(sources, file, quote);
  const source = sources.find((candidate) => candidate.file === found?.file);
  const excerpt = source?.excerpts.findLast(({ line }) => found && line <= found.line);
  if (!found || !source || !excerpt || source.kind === 'scenario') return found;
  const whole = sentencesAround(excerpt.text, found.quote);
  return (whole && findQuotation([{ ...source, excerpts: [excerpt] }], found.file, whole)) || found;
}

export function pictureNamed(pictures: string[], name: string): string | undefined {
  return pictures.find((file) => name !== '' && (file === name || file.endsWith(`/${name}`)));
}

import { wordsIn } from '../text/quotable-text';
import type { Statement } from './story';

export interface SupportingWords {
  quote: string;
  /** Missing when the words are the draft's. */
  file?: string;
  line?: number;
}

/** A basis holds a passage with a capital, which the owner may not have typed. */
function asTyped(passage: string, draft: string): string {
  const small = passage.charAt(0).toLowerCase() + passage.slice(1);
  return !draft.includes(passage) && draft.includes(small) ? small : passage;
}

/** The words that a statement rests on, where they are not simply its own. */
export function supportingWords({ text, origin, basis = [] }: Statement, draft: string): SupportingWords[] {
  if (origin.kind === 'cited') return [origin];
  const own = wordsIn(text).join(' ');
  return basis
    .filter(({ on, text: quote }) => on === 'source' || (on === 'draft' && wordsIn(quote).join(' ') !== own))
    .map(({ on, id, text: quote }) =>
      on === 'source' ? { quote, file: id } : { quote: asTyped(quote, draft) },
    );
}

export function placeOfWords({ file, line }: SupportingWords): string {
  return file ? `${file}${line ? `:${line}` : ''}` : 'the draft';
}

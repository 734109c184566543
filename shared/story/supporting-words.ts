import { wordsIn } from '../text/quotable-text';
import type { Statement } from './story';

export interface SupportingWords {
  quote: string;
  /** Missing when the words are the draft's. */
  file?: string;
  line?: number;
}

/** The words that a statement rests on, where they are not simply its own. */
export function supportingWords({ text, origin, basis = [] }: Statement): SupportingWords[] {
  if (origin.kind === 'cited') return [origin];
  const own = wordsIn(text).join(' ');
  return basis
    .filter(({ on, text: quote }) => on === 'source' || (on === 'draft' && wordsIn(quote).join(' ') !== own))
    .map(({ on, id, text: quote }) => ({ quote, file: on === 'source' ? id : undefined }));
}

export function placeOfWords({ file, line }: SupportingWords): string {
  return file ? `${file}${line ? `:${line}` : ''}` : 'the draft';
}

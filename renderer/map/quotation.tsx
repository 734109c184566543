import type { ReactNode } from 'react';
import { placeOfWords, type SupportingWords } from '../../shared/story/supporting-words';

/** Somebody's exact words, and where they stand. */
export function Quotation({ words, from }: { words: SupportingWords; from?: string }): ReactNode {
  return (
    <figure className="quotation">
      <blockquote className="verbatim" dir="auto">
        “{words.quote}”
      </blockquote>{' '}
      <figcaption className="muted small">{from ?? placeOfWords(words)}</figcaption>
    </figure>
  );
}

import type { Statement } from './story';

/** A list item's own words, if the statement is just those behind the words that introduce them in the draft. */
export function withoutLeadIn({ text, basis = [] }: Statement): string | undefined {
  return basis.find((ground) => {
    const own = `: ${ground.text}`;
    return ground.on === 'draft' && text.endsWith(own) && ground.under?.endsWith(text.slice(0, -own.length));
  })?.text;
}

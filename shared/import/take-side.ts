import { diffArrays } from 'diff';
import { z } from 'zod';

/** Which draft a story keeps when it has changed both here and in the backlog. */
export const sideSchema = z.enum(['mine', 'theirs', 'both']);
export type Side = z.infer<typeof sideSchema>;

// Past this, two drafts have too little in common to be woven together.
const MOST_EDITS = 2000;

/** Every line of either draft, with those that they share only once. */
function bothOf(mine: string, theirs: string): string {
  const linesOf = (draft: string): string[] => draft.trimEnd().split(/\r?\n/);
  const runs = diffArrays(linesOf(mine), linesOf(theirs), { maxEditLength: MOST_EDITS });
  return runs ? runs.flatMap(({ value }) => value).join('\n') : `${mine.trimEnd()}\n\n${theirs}`;
}

export function draftFrom(side: Side, mine: string, theirs: string): string {
  return side === 'both' ? bothOf(mine, theirs) : side === 'mine' ? mine : theirs;
}

import { unusedParts } from '../basis/unused';
import { Failure } from '../contract/failure';
import { partGround, partsOf } from '../draft/draft-parts';
import { oneLine } from '../markdown/print';
import { newId } from '../story/ids';
import { findItem, type Stamp } from '../story/item';
import { statementListSchema, type Statement, type Story } from '../story/story';
import type { Filing } from './edits';

function file(story: Story, statement: Statement, as: Filing): void {
  if (as === 'questions') story.questions.push({ ...statement, options: [] });
  else story[as].push(statement);
}

/** Makes an item of an unused passage. One that has been used meanwhile, as by a double click, is left alone. */
export function usePassage(story: Story, quote: string, as: Filing, stamp: Stamp): void {
  const part = unusedParts(story).find((candidate) => candidate.quote === quote);
  if (!part && partsOf(story).some((candidate) => candidate.quote === quote)) return;
  if (!part) throw new Failure('changed-meanwhile', 'The draft no longer has that passage.');
  const text = as === 'context' ? part.wording : oneLine(part.wording);
  const origin = { kind: 'stated' as const, quote };
  file(
    story,
    { id: newId(), state: 'accepted', origin, basis: [partGround(part)], decided: stamp, text },
    as,
  );
}

/** Accepts a statement as what it really is. */
export function refile(story: Story, id: string, as: Filing, stamp: Stamp): void {
  const lists = [...statementListSchema.options, 'context' as const];
  if (story[as].some((item) => item.id === id && item.state === 'accepted')) return;
  const statement = findItem(
    lists.flatMap((list) => story[list]),
    id,
    'claim or note',
  );
  for (const list of lists) story[list] = story[list].filter((other) => other !== statement);
  file(story, { ...statement, state: 'accepted', decided: stamp }, as);
}

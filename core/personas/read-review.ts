import type { TurnContext } from '../../shared/personas/intake';
import type { Review } from '../../shared/personas/review';
import { languageOf } from '../../shared/personas/take-review';
import { statedTables } from '../../shared/reviewer/review';
import type { Source, StorySources } from '../../shared/sources/source';
import type { Seat } from '../../shared/story/personas';
import { findClause } from '../../shared/story/read-clause';
import type { Story } from '../../shared/story/story';
import type { Turn } from '../../shared/story/turn';
import { quoted } from '../../shared/text/plain-text';
import { findInCode } from '../sources/code';
import { glossaryOf } from '../sources/glossary';
import type { Workspace } from '../workspace/workspace';
import { reviewOf, type Answer } from './answers';
import { tidyGherkin } from './tidy-gherkin';

/** A seat's answer as a review, with its Gherkin tidied and the draft's own tables beside it. */
export function readReview(story: Story, seat: Seat, answer: Answer): { review: Review; notes: string[] } {
  const { review, notes } = reviewOf(answer);
  // A model's word on the language counts only where code cannot tell.
  review.language = findClause(story.draft)?.language ?? review.language;
  const tidy = (gherkin: string): string => tidyGherkin(gherkin, languageOf(story, review.language));
  for (const slot of [...review.scenarios, ...review.split]) slot.gherkin = tidy(slot.gherkin);
  for (const verdict of review.doingNothing) verdict.tighter &&= tidy(verdict.tighter);
  // A table in the draft is read by code, which cannot miscopy a cell.
  if (seat === 'tester') review.tables.unshift(...statedTables(story));
  return { review, notes };
}

/** What the intake checks a review's quotations against. */
export function quotable(
  workspace: Workspace,
  { sources, pictures }: StorySources,
): Pick<TurnContext, 'sources' | 'pictures'> {
  const glossary = glossaryOf(workspace);
  const terms: Source[] = glossary
    ? [
        {
          kind: 'document',
          file: glossary.file,
          name: 'glossary',
          excerpts: [{ line: 1, text: glossary.text }],
        },
      ]
    : [];
  return { sources: [...sources, ...terms], pictures: pictures.map(({ file }) => file) };
}

/** What could not be read is said once, and again when it changes. */
export function unsaidNotes({ conversation }: Story, { notes }: StorySources): string[] {
  return notes.filter((note) => !conversation.some((turn) => turn.notes?.includes(note)));
}

/** Keeps each statement about the product whose quotation is in the code, at the line where it is. */
export async function checkToday(
  workspace: Workspace,
  review: Review,
): Promise<{ today: Turn['today']; notes: string[] }> {
  const today: NonNullable<Turn['today']> = [];
  const notes: string[] = [];
  for (const { text, file, quote } of review.today ?? []) {
    const found = await findInCode(workspace, file, quote);
    if (found) today.push({ text: text.trim(), ...found });
    else
      notes.push(
        `It says ${quoted(text)}, but the code that it quotes was not found in ${file || 'any file'}.`,
      );
  }
  return { today: today.length > 0 ? today : undefined, notes };
}

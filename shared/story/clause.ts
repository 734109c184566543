import { accepted } from './item';
import { readClause, type Clause } from './read-clause';
import type { Story } from './story';

/** What the draft says, except where somebody accepted other words. */
export function clauseOf(story: Story): Clause {
  const clause = readClause(story.draft);
  for (const { part, text } of accepted(story.clause)) clause[part] = text;
  return clause;
}

const TITLE_LENGTH = 80;

/** A story that nobody has named goes by what it asks for. */
export function titleOf(story: Pick<Story, 'title' | 'draft'>): string {
  if (story.title.trim()) return story.title.trim();
  const want = readClause(story.draft).capability?.replace(/^to (be able to )?/i, '');
  const letters = [
    ...(want ?? story.draft.trim().split('\n')[0] ?? '').replace(/^#+\s*/, '').replace(/\s+/g, ' '),
  ];
  const text =
    letters.length > TITLE_LENGTH
      ? `${letters
          .slice(0, TITLE_LENGTH)
          .join('')
          .replace(/\s+\S*$/, '')}…`
      : letters.join('');
  return text.charAt(0).toUpperCase() + text.slice(1) || 'Untitled story';
}

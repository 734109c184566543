import { readClause } from '../story/read-clause';
import type { Field } from './entry';

type Parts = Partial<Record<Field, string>>;

/** A sheet with a column for each part of the value clause. A cell may repeat its column's opening words. */
function clauseFrom({ actor, capability, benefit }: Parts): string {
  const who = actor?.trim().replace(/^as\s+/i, '');
  const what = capability?.trim().replace(/^I want\s+/i, '');
  const why = benefit?.trim().replace(/^so that\s+/i, '');
  const article = /^(?:an?|the)\s/i.test(who ?? '')
    ? ''
    : /^(?:[aeio]|u(?!s|ni))/i.test(who ?? '')
      ? 'an '
      : 'a ';
  const parts = [who && `As ${article}${who}`, what && `I want ${what}`, why && `so that ${why}`];
  return parts.flatMap((part) => part?.replace(/[,.]$/, '') || []).join(', ');
}

/** Joins a tracker's fields into one draft. */
export function composeDraft(parts: Parts): { title: string; draft: string } {
  const title = (parts.title ?? '').replace(/\s+/g, ' ').trim();
  const clause = clauseFrom(parts);
  const story = [clause && `${clause}.`, parts.description?.trim()].filter(Boolean);
  // Many teams write the value clause in the summary, where the personas would miss it.
  const opensWithTitle =
    story.length === 0 || (readClause(title).actor !== null && readClause(story.join('\n\n')).actor === null);
  const criteria = parts.criteria?.trim();
  const blocks = [
    opensWithTitle && parts.title?.trim(),
    ...story,
    criteria && `Acceptance criteria:\n${criteria}`,
  ];
  return { title, draft: blocks.filter(Boolean).join('\n\n') };
}

import type { Outcome } from '../../shared/backlog/commands';
import type { BacklogEntry } from '../../shared/backlog/entry';
import { earsSentences } from '../../shared/backlog/ears';
import { newId } from '../../shared/story/ids';
import { findClause } from '../../shared/story/read-clause';
import { newStory, type Statement, type Story } from '../../shared/story/story';
import { digestOf, importRecord, readRecord, type Arrival } from './match-stories';

export interface Merged {
  story: Story;
  outcome: Outcome;
  /** Why the file's text was not taken. */
  why?: string;
}

const tagsOf = ({ key, tags = [] }: BacklogEntry): string[] => (key ? [key, ...tags] : tags);

/** The claims once the draft is `draft`. One that an import made goes with its sentence, unless somebody built on it. */
function claimsFor(story: Story, draft: string): Statement[] {
  const [before, now] = [earsSentences(story.draft), earsSentences(draft)];
  const others = JSON.stringify({ ...story, claims: [] });
  const lapsed = ({ id, text, origin, decided }: Statement): boolean =>
    origin.kind === 'stated' &&
    !decided &&
    before.some((old) => old.text === text) &&
    !now.some((kept) => kept.text === text) &&
    !others.includes(id);
  const claims = story.claims.filter((claim) => !lapsed(claim));
  const known = new Set(
    claims.flatMap(({ text, origin }) => (origin.kind === 'stated' ? [text, origin.quote] : text)),
  );
  for (const { text, quote } of now) {
    if (!known.has(text) && !known.has(quote))
      claims.push({ id: newId(), state: 'accepted', origin: { kind: 'stated', quote }, text });
    known.add(text);
  }
  return claims;
}

export function storyFrom(arrival: Arrival, created: string): Merged {
  const { title, draft, language = findClause(draft)?.language } = arrival.entry;
  const blank = newStory({
    title,
    created,
    language,
    tags: [...new Set(tagsOf(arrival.entry))],
    imported: importRecord(arrival),
  });
  return { story: { ...blank, draft, claims: claimsFor(blank, draft) }, outcome: 'added' };
}

/** Takes the file's draft and title, each only if nobody has changed it here. */
export function mergeInto(story: Story, arrival: Arrival): Merged {
  const { entry } = arrival;
  if (entry.story === story.id)
    return { story, outcome: 'kept', why: 'This file was exported from a story that is here already.' };

  const record = readRecord(story);
  const isNews = digestOf(entry.draft) !== record.draft && entry.draft !== story.draft.trimEnd();
  if (isNews && digestOf(story.draft) !== record.draft)
    return {
      story,
      outcome: 'kept',
      why: 'This story has changed both in the file and here. The draft here stays as it is.',
    };

  const merged = {
    ...story,
    ...(isNews && { draft: entry.draft, claims: claimsFor(story, entry.draft) }),
    ...(digestOf(story.title) === record.title && { title: entry.title }),
    tags: [...new Set([...story.tags, ...tagsOf(entry)])],
  };
  const changed = isNews || merged.title !== story.title || merged.tags.length !== story.tags.length;
  // A story that came by paste is from now on followed in its file or tracker; one with a key keeps it.
  const imported = {
    ...importRecord(arrival),
    ...(record.key && !entry.key && { key: story.imported?.key ?? '' }),
  };
  const follows = changed || !record.source.includes(':');
  return { story: follows ? { ...merged, imported } : story, outcome: changed ? 'updated' : 'unchanged' };
}

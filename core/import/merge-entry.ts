import type { ImportAction } from '../../shared/api/import';
import { followChanges, type Following } from '../../shared/basis/follow';
import { freeParts } from '../../shared/basis/unused';
import { partGround } from '../../shared/draft/draft-parts';
import { earsSentences } from '../../shared/import/ears';
import type { BacklogEntry } from '../../shared/import/entry';
import { newId } from '../../shared/story/ids';
import { findClause } from '../../shared/story/read-clause';
import { newStory, type Statement, type Story } from '../../shared/story/story';
import { plainly } from '../../shared/text/plain-text';
import { digestOf, importRecord, readRecord, type Arrival } from './match-stories';

export interface Merged {
  story: Story;
  outcome: ImportAction;
  /** Why the file's text was not taken. */
  why?: string;
}

const tagsOf = ({ key, tags = [] }: BacklogEntry): string[] => (key ? [key, ...tags] : tags);

/** The story with a claim for each EARS requirement that its draft marks, and that nothing was made of yet. */
function withRequirements(story: Story, approved = false): Story {
  const requirements = new Set(earsSentences(story.draft).map(({ text }) => plainly(text)));
  if (requirements.size === 0 || approved) return story;
  const claims = freeParts(story)
    .filter(({ kind, marked, text }) => kind !== 'scenarios' && marked && requirements.delete(plainly(text)))
    .map((part): Statement => {
      const origin = { kind: 'stated' as const, quote: part.quote };
      return {
        id: newId(),
        state: 'accepted',
        origin,
        basis: [partGround(part)],
        follows: true,
        text: part.text,
      };
    });
  return { ...story, claims: [...story.claims, ...claims] };
}

/** A new draft reaches the items just as one that is typed does. */
function withDraft(before: Story, draft: string, following: Following): Story {
  const story = { ...structuredClone(before), draft };
  followChanges(before, story, following);
  return withRequirements(story, following.approved);
}

export function storyFrom(arrival: Arrival, created: string): Merged {
  const { title, draft, kind, ticket, language = findClause(draft)?.language } = arrival.entry;
  const blank = newStory({
    title,
    created,
    kind,
    ticket,
    language,
    tags: [...new Set(tagsOf(arrival.entry))],
    imported: importRecord(arrival),
  });
  return { story: withRequirements({ ...blank, draft }), outcome: 'added' };
}

/** Takes the file's draft and title, each only if nobody has changed it here. */
export function mergeInto(story: Story, arrival: Arrival, following: () => Following): Merged {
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
    ...(isNews ? withDraft(story, entry.draft, following()) : story),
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

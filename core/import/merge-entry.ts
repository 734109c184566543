import { BOTH_CHANGED, type Conflict, type ImportAction } from '../../shared/api/import';
import { followChanges, type Following } from '../../shared/basis/follow';
import { freeParts } from '../../shared/basis/unused';
import { partGround } from '../../shared/draft/draft-parts';
import { earsSentences } from '../../shared/import/ears';
import type { BacklogEntry } from '../../shared/import/entry';
import { draftFrom, type Side } from '../../shared/import/take-side';
import { newId } from '../../shared/story/ids';
import type { Imported } from '../../shared/story/imported';
import { findClause } from '../../shared/story/read-clause';
import { newStory, type Statement, type Story } from '../../shared/story/story';
import { plainly } from '../../shared/text/plain-text';
import { completed, type Completed } from './complete-entry';
import { digestOf, importRecord, partDigests, readRecord, type Arrival } from './import-record';

export interface Merged {
  story: Story;
  outcome: ImportAction;
  /** Why the file's text was not taken. */
  why?: string;
  conflict?: Conflict;
  absent?: Completed['absent'];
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

/** Whether the file's draft differs from the one that was imported last. `entry` is complete. */
function isNews(story: Story, entry: BacklogEntry): boolean {
  const { draft, title } = readRecord(story);
  const [known, { parts }] = [story.imported?.parts, entry];
  if (digestOf(entry.draft) === draft) return false;
  if (!parts) return true;
  const isRetitled = parts.title !== undefined && digestOf(entry.title) !== title;
  if (isRetitled && entry.draft.startsWith(parts.title?.trim() ?? '')) return true;
  const given = Object.entries(partDigests(parts));
  return given.some(([part, digest]) => !known || digest !== (known[part] ?? ''));
}

/** The backlog's kind for a story: as this file has it or, if that does not say, as the last one did. */
function kindThere({ imported }: Story, { kind, ticket, parts }: BacklogEntry): Story['kind'] {
  return (kind ?? ticket ?? parts?.type !== undefined) ? kind : imported?.kind;
}

/** What the story remembers after this import. */
function nextRecord(story: Story, given: Arrival, { entry, own }: Completed): Imported {
  const { key, draft, title = '' } = readRecord(story);
  const fresh = importRecord(given);
  const hasTitle = !entry.parts || entry.parts.title !== undefined;
  // What was edited here must not come to pass for the file's text.
  const staysEdited = own && digestOf(story.draft) !== draft;
  return {
    ...story.imported,
    // A story with a key keeps it.
    key: key && !entry.key ? (story.imported?.key ?? '') : fresh.key,
    digest: `${staysEdited ? draft : digestOf(entry.draft)}:${hasTitle ? digestOf(entry.title) : title}`,
    parts: fresh.parts && { ...partDigests(own ?? {}), ...story.imported?.parts, ...fresh.parts },
    kind: kindThere(story, entry),
  };
}

function withDetails(story: Story, entry: BacklogEntry): Story {
  return {
    ...story,
    ...(digestOf(story.title) === readRecord(story).title && { title: entry.title }),
    tags: [...new Set([...story.tags, ...tagsOf(entry)])],
    ...(story.kind === story.imported?.kind && { kind: kindThere(story, entry) }),
    ticket: entry.ticket ?? story.ticket,
  };
}

const detailsOf = ({ title, tags, kind, ticket }: Story): string =>
  JSON.stringify([title, tags, kind, ticket?.site, ticket?.id, ticket?.key, ticket?.url]);

/** Under an approval, the draft that was replaced is kept for somebody to compare. */
function replacedBy(story: Story, draft: string, { approval }: Following): Imported['replaced'] {
  const earlier = story.imported?.replaced;
  if (approval === undefined) return undefined;
  const replaced = earlier?.approval === approval ? earlier : { approval, draft: story.draft };
  return replaced.draft === draft ? undefined : replaced;
}

/** Takes the file's draft, title and kind, each only if nobody has changed it here. Otherwise `take` decides, or it waits. */
export function mergeInto(story: Story, arrival: Arrival, following: () => Following, take?: Side): Merged {
  if (arrival.entry.story === story.id)
    return { story, outcome: 'kept', why: 'This file was exported from a story that is here already.' };

  const whole = completed(arrival.entry, story);
  const { entry } = whole;
  const record = readRecord(story);
  const isEdited = digestOf(story.draft) !== record.draft;
  const offered = isNews(story, entry) ? entry.draft : story.imported?.waiting;
  const theirs = offered === story.draft.trimEnd() ? undefined : offered;
  const conflict = theirs !== undefined && isEdited ? { mine: story.draft, theirs } : undefined;
  const draft = conflict ? draftFrom(take ?? 'mine', story.draft, conflict.theirs) : (theirs ?? story.draft);

  const isRedrafted = draft !== story.draft;
  const merged = withDetails(isRedrafted ? withDraft(story, draft, following()) : story, entry);
  const imported: Imported = {
    ...nextRecord(story, arrival, whole),
    waiting: take ? undefined : conflict?.theirs,
    ...(isRedrafted && { replaced: conflict ? undefined : replacedBy(story, draft, following()) }),
  };
  const changed = isRedrafted || detailsOf(merged) !== detailsOf(story);
  // A story that came by paste is from now on followed in its file or tracker.
  const hasMoved = !record.source.includes(':') && imported.key !== story.imported?.key;
  const follows =
    changed || hasMoved || (offered !== undefined && isEdited) || story.imported?.waiting !== undefined;
  return {
    story: follows ? { ...merged, imported } : story,
    outcome: conflict && !isRedrafted ? 'kept' : changed ? 'updated' : 'unchanged',
    conflict,
    absent: whole.absent,
    ...(conflict && !take && { why: BOTH_CHANGED }),
  };
}

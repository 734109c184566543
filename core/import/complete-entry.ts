import { composeDraft } from '../../shared/import/compose-draft';
import type { BacklogEntry, EntryParts, Field } from '../../shared/import/entry';
import { readClause } from '../../shared/story/read-clause';
import type { Story } from '../../shared/story/story';
import { digestOf, DRAFT_PARTS, readRecord } from './import-record';

const CRITERIA = /(?:^|\n\n)Acceptance criteria:\n(?![^]*\n\nAcceptance criteria:\n)/;

/** Takes a story's draft apart into the columns that it came from, with what was edited here. */
function partsOf(story: Story, given: EntryParts): EntryParts {
  const known = story.imported?.parts;
  const draft = (story.imported?.waiting ?? story.draft).trimEnd();
  // Without a record of its columns, criteria are a column of their own unless the new description has them.
  const hadCriteria = known ? known.criteria : !/acceptance criteria/i.test(given.description ?? '');
  const [body = '', criteria] = hadCriteria ? draft.split(CRITERIA) : [draft];
  const paragraphs = body.split('\n\n');
  if (digestOf(paragraphs[0]?.replace(/\s+/g, ' ') ?? '') === readRecord(story).title) paragraphs.shift();
  const { actor, capability, benefit } = readClause(paragraphs[0] ?? '');
  const hadClause = capability && (known ? known.capability : given.capability);
  const clause = hadClause ? { actor: actor ?? '', capability, benefit: benefit ?? '' } : {};
  const opening = composeDraft(clause).draft;
  // A clause that does not come back word for word was edited here, and stays as text.
  const isClause = hadClause && (given.capability !== undefined || opening === paragraphs[0]);
  return { ...(isClause && clause), description: paragraphs.slice(isClause ? 1 : 0).join('\n\n'), criteria };
}

export interface Completed {
  entry: BacklogEntry;
  /** What came from the story, where anything did. */
  own?: EntryParts;
  /** The columns that the file lacks, and that the story has words for. */
  absent?: Field[];
}

/** The entry with the story's own text in place of each column that the file lacks. */
export function completed(entry: BacklogEntry, story: Story): Completed {
  const { parts } = entry;
  if (!parts) return { entry };
  const held = partsOf(story, parts);
  const absent = DRAFT_PARTS.filter((part) => parts[part] === undefined && held[part]);
  if (absent.length === 0 && parts.title !== undefined) return { entry };
  const own = Object.fromEntries(absent.map((part) => [part, held[part]]));
  const whole = composeDraft({ ...parts, ...own, title: parts.title ?? story.title });
  return {
    entry: { ...entry, ...whole },
    own,
    absent: parts.title === undefined && story.title ? ['title', ...absent] : absent,
  };
}

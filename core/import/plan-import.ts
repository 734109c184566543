import path from 'node:path';
import { PASTED, type BacklogFile, type PreviewedStory } from '../../shared/api/import';
import type { Backlog, BacklogNote, Field } from '../../shared/import/entry';
import type { Following } from '../../shared/basis/follow';
import { clauseOf, titleOf } from '../../shared/story/clause';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { approvalOf } from '../editing/change-story';
import type { FileChange } from '../files/transaction';
import type { Session } from '../session/session';
import { readStories, storyChange } from '../story/story-store';
import { ImportedSources, type ReadBacklog, type ReadSource } from './entry-sources';
import { PASTE_SOURCE } from './import-record';
import { matchStories } from './match-stories';
import { mergeInto, storyFrom } from './merge-entry';

export interface FilePlan {
  stories: PreviewedStory[];
  notes: BacklogNote[];
}

/** A file in the workspace goes by its path there; any other by its name, so that no home folder gets committed. */
function sourceOf(session: Session, file: string): string {
  if (file === PASTED) return PASTE_SOURCE;
  const { root } = session.workspace;
  const inside = path.relative(
    root,
    path.resolve(session.host.kind === 'cli' ? (session.host.folder ?? root) : root, file),
  );
  const outside = inside.startsWith(`..${path.sep}`) || path.isAbsolute(inside);
  return `file:${outside ? path.basename(file) : inside.replaceAll(path.sep, '/')}`;
}

function repeats({ entries }: Backlog): BacklogNote[] {
  const seen = new Map<string, number>();
  return entries.flatMap(({ key, title, draft, line }) => {
    const identity = key ?? `${title}\n${draft}`;
    const first = seen.get(identity);
    if (first === undefined) seen.set(identity, line);
    const message = `This has the same ${key ? 'key' : 'text'} as line ${first}. Each is a story of its own.`;
    return first === undefined ? [] : { line, message };
  });
}

const COLUMN_NAMES: Partial<Record<Field, string>> = {
  title: 'Title',
  description: 'Description',
  criteria: 'Acceptance criteria',
  actor: 'As a',
  capability: 'I want',
  benefit: 'So that',
};

function absenceOf(fields: Field[]): BacklogNote[] {
  if (fields.length === 0) return [];
  const names = new Intl.ListFormat('en-GB', { type: 'disjunction' }).format(
    fields.map((field) => `“${COLUMN_NAMES[field]}”`),
  );
  return [
    {
      message: `No column is read as ${names}, so that part of each known story stays as it is.`,
    },
  ];
}

/** What importing some files, one after the other, does to the workspace's stories. It writes nothing. */
export class ImportPlan {
  /** The stories to save, by id. */
  private readonly changed = new Map<string, Story>();
  private readonly stories: Map<string, Story>;
  private readonly unreadable: BacklogNote[];
  private readonly sources: ImportedSources;
  private clock: number;
  private stamp?: Stamp;

  constructor(private readonly session: Session) {
    const { stories, unreadable } = readStories(session.workspace);
    this.stories = new Map(stories.map((story) => [story.id, story]));
    this.unreadable = unreadable.map(({ place }) => ({
      message: `${place?.file} cannot be read. If that story is in this file too, it is added a second time.`,
    }));
    this.sources = new ImportedSources(session.workspace, () => this.stamped());
    this.clock = Math.max(Date.now(), Date.parse(stories.at(-1)?.created ?? '') + 1 || 0);
  }

  /** What to save, by story. */
  changes(): Map<string, FileChange[]> {
    const changes = new Map(this.sources.changes);
    for (const [id, story] of this.changed)
      changes.set(id, [...storyChange(this.session.workspace, story), ...(changes.get(id) ?? [])]);
    return changes;
  }

  add(
    file: string,
    backlog: ReadBacklog,
    { leaveOut, take }: Pick<BacklogFile, 'leaveOut' | 'take'>,
  ): FilePlan {
    const source = sourceOf(this.session, file);
    const arrivals = backlog.entries.map((entry) => ({ entry, source: entry.tracker ?? source }));
    const matches = matchStories(arrivals, [...this.stories.values()]);
    const cameWith = (read: ReadSource): Story[] =>
      arrivals.flatMap(({ entry }, at) => (backlog.sources.get(entry)?.includes(read) && matches[at]) || []);
    const unwanted = new Set(leaveOut);
    const notes = [...this.unreadable, ...backlog.notes, ...repeats(backlog)];
    const lacking = new Set<Field>();
    const stories = arrivals.flatMap((arrival, position) => {
      if (unwanted.has(position)) return [];
      const known = matches[position];
      const side = typeof take === 'object' ? take[known?.id ?? ''] : take;
      // A millisecond apart, so that the backlog lists them in the file's order.
      const {
        outcome,
        why,
        conflict,
        absent = [],
        ...merged
      } = known
        ? mergeInto(known, arrival, () => this.following(known), side)
        : storyFrom(arrival, new Date(this.clock++).toISOString());
      const attached = this.sources.attach(merged.story, backlog.sources.get(arrival.entry) ?? [], cameWith);
      const { story, names } = attached;
      const { line, key = null } = arrival.entry;
      for (const field of absent) lacking.add(field);
      if (why) notes.push({ line, message: why });
      notes.push(...attached.notes.map((note) => ({ line, ...note })));
      if (story !== known) this.changed.set(story.id, story);
      this.stories.set(story.id, story);
      return {
        id: story.id,
        title: titleOf(story),
        draft: story.draft,
        ...clauseOf(story),
        key,
        outcome: outcome === 'unchanged' && names.length > 0 ? ('updated' as const) : outcome,
        file,
        line,
        position,
        ...(known && story !== known && { before: { title: titleOf(known), draft: known.draft } }),
        ...(story.kind && { kind: story.kind }),
        ...(conflict && { conflict }),
        ...(names.length > 0 && { sources: names }),
      };
    });
    notes.push(...absenceOf([...lacking]));
    return { stories, notes: notes.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
  }

  private stamped(): Stamp {
    return (this.stamp ??= this.session.stamp());
  }

  private following({ id }: Story): Following {
    const approval = approvalOf(this.session.workspace, id);
    return { stamp: this.stamped(), approved: approval !== undefined, approval };
  }
}

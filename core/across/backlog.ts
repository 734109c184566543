import { blockersIn } from '../../shared/across/contradictions';
import { isGeneral, type Names } from '../../shared/across/names';
import { overruledBlockers } from '../../shared/across/overruled';
import type { StoryTable } from '../../shared/across/story-table';
import { claimantsIn, subjectKey, subjectOf, type Claimant, type Subject } from '../../shared/across/subject';
import type { FailureData } from '../../shared/contract/failure';
import type { Blocker } from '../../shared/story/blocker';
import { notRejected } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { namingsOf } from './namings';
import { tableIndexOf, type TableIndex } from './table-index';

interface Grouping {
  tables: StoryTable[];
  claimants: Map<string, Claimant[]>;
  /** The keys of each story's subjects. */
  keys: Map<string, Set<string>>;
  subjects: Map<string, Subject>;
}

const groupings = oncePer((_: Names): { last?: Grouping } => ({}));

/** The tables of all stories, by what they decide, as the files were when it was made. Keep it for one command only. */
export class Backlog {
  readonly names: Names;
  private readonly index: TableIndex;

  private constructor(private readonly workspace: Workspace) {
    this.names = namingsOf(workspace).names;
    this.index = tableIndexOf(workspace);
  }

  /** Parses no story before it is needed. */
  static glance(workspace: Workspace): Backlog {
    tableIndexOf(workspace).refresh();
    return new Backlog(workspace);
  }

  /** Parses them all, without holding up other commands. */
  static async read(workspace: Workspace, signal?: AbortSignal): Promise<Backlog> {
    await tableIndexOf(workspace).readAll(signal);
    return new Backlog(workspace);
  }

  get tables(): StoryTable[] {
    this.index.parseAll();
    return this.index.tables;
  }

  get unreadable(): FailureData[] {
    return [...this.index.unreadable, ...namingsOf(this.workspace).unreadable];
  }

  /** The tables behind each subject, by its key. */
  get claimants(): Map<string, Claimant[]> {
    this.index.parseAll();
    return this.grouping().claimants;
  }

  /** It is joined anew only when one of its stories has changed. */
  subject(key: string): Subject | undefined {
    const { claimants, subjects } = this.grouping();
    const own = claimants.get(key);
    if (own && !subjects.has(key)) subjects.set(key, subjectOf(own, this.names));
    return subjects.get(key);
  }

  /** What this story decides that another does too. */
  sharedSubjects(story: Story): Subject[] {
    this.index.parseThoseNaming(namedOutcomes(story).flatMap((name) => this.names.synonymsOf(name)));
    const { claimants, keys } = this.grouping();
    const isShared = (key: string): boolean =>
      claimants.get(key)?.some(({ source }) => source.story.id !== story.id) ?? false;
    return [...(keys.get(story.id) ?? [])].flatMap((key) => (isShared(key) && this.subject(key)) || []);
  }

  blockersOf(story: Story): Blocker[] {
    return this.sharedSubjects(story).flatMap((subject) => [
      ...blockersIn(subject, story.id, this.names),
      ...overruledBlockers(subject, story.id, this.names),
    ]);
  }

  private grouping(): Grouping {
    const { tables } = this.index;
    const kept = groupings(this.names);
    if (kept.last?.tables === tables) return kept.last;
    const next: Grouping = { tables, claimants: new Map(), keys: new Map(), subjects: new Map() };
    for (const claimant of tables.flatMap(claimantsIn)) {
      const key = subjectKey(claimant, this.names);
      const { id } = claimant.source.story;
      if (!next.claimants.get(key)?.push(claimant)) next.claimants.set(key, [claimant]);
      next.keys.set(id, (next.keys.get(id) ?? new Set<string>()).add(key));
    }
    for (const [key, subject] of kept.last?.subjects ?? []) {
      const now = next.claimants.get(key) ?? [];
      const isSame =
        now.length === subject.members.length &&
        subject.members.every(({ source }, at) => source === now[at]?.source);
      if (isSame) next.subjects.set(key, subject);
    }
    return (kept.last = next);
  }
}

const namedOutcomes = ({ tables }: Story): string[] =>
  notRejected(tables).flatMap(({ outcomes }) =>
    outcomes.flatMap(({ name }) => (isGeneral(name) ? [] : name)),
  );

/** Whether another story could contradict this one. For most stories, that spares any look at the backlog. */
export const canContradict = (story: Story): boolean => namedOutcomes(story).length > 0;

/** What keeps this story from being ready because of another. For many stories, ask one `Backlog`. */
export function contradictionBlockers(workspace: Workspace, story: Story): Blocker[] {
  return canContradict(story) ? Backlog.glance(workspace).blockersOf(story) : [];
}

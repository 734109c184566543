import path from 'node:path';
import { PASTED, type ImportedStory } from '../../shared/api/import';
import type { Backlog, BacklogNote } from '../../shared/import/entry';
import { clauseOf, titleOf } from '../../shared/story/clause';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { isApproved } from '../editing/change-story';
import type { Session } from '../session/session';
import { readStories } from '../story/story-store';
import { matchStories, PASTE_SOURCE } from './match-stories';
import { mergeInto, storyFrom } from './merge-entry';

export interface FilePlan {
  stories: (ImportedStory & { position: number })[];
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

/** What importing some files, one after the other, does to the workspace's stories. It writes nothing. */
export class ImportPlan {
  /** The stories to save, by id. */
  readonly changed = new Map<string, Story>();
  private readonly stories: Map<string, Story>;
  private readonly unreadable: BacklogNote[];
  private clock: number;
  private stamp?: Stamp;

  constructor(private readonly session: Session) {
    const { stories, unreadable } = readStories(session.workspace);
    this.stories = new Map(stories.map((story) => [story.id, story]));
    this.unreadable = unreadable.map(({ place }) => ({
      message: `${place?.file} cannot be read. If that story is in this file too, it is added a second time.`,
    }));
    this.clock = Math.max(Date.now(), Date.parse(stories.at(-1)?.created ?? '') + 1 || 0);
  }

  add(file: string, backlog: Backlog, leaveOut: number[]): FilePlan {
    const source = sourceOf(this.session, file);
    const arrivals = backlog.entries.map((entry) => ({ entry, source: entry.tracker ?? source }));
    const matches = matchStories(arrivals, [...this.stories.values()]);
    const unwanted = new Set(leaveOut);
    const notes = [...this.unreadable, ...backlog.notes, ...repeats(backlog)];
    const stories = arrivals.flatMap((arrival, position) => {
      if (unwanted.has(position)) return [];
      const known = matches[position];
      // A millisecond apart, so that the backlog lists them in the file's order.
      const { story, outcome, why } = known
        ? mergeInto(known, arrival, () => ({
            stamp: (this.stamp ??= this.session.stamp()),
            approved: isApproved(this.session.workspace, known.id),
          }))
        : storyFrom(arrival, new Date(this.clock++).toISOString());
      const { line, key = null } = arrival.entry;
      if (why) notes.push({ line, message: why });
      if (story !== known) this.changed.set(story.id, story);
      this.stories.set(story.id, story);
      return {
        id: story.id,
        title: titleOf(story),
        draft: story.draft,
        ...clauseOf(story),
        key,
        outcome,
        file,
        line,
        position,
      };
    });
    return { stories, notes: notes.sort((a, b) => (a.line ?? 0) - (b.line ?? 0)) };
  }
}

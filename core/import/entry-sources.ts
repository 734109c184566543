import { Failure, failureOf } from '../../shared/contract/failure';
import type { Backlog, BacklogEntry, BacklogNote, EntrySource } from '../../shared/import/entry';
import { FILE_LIMITS } from '../../shared/sources/limits';
import type { Stamp } from '../../shared/story/item';
import type { Attachment } from '../../shared/story/source';
import type { Story } from '../../shared/story/story';
import { sha256 } from '../files/sha256';
import type { FileChange } from '../files/transaction';
import { addAttachments, attachable, type Attachable } from '../sources/attachments';
import { isAttached, SHARED } from '../sources/own-files';
import type { Workspace } from '../workspace/workspace';

/** A source that has been read, or why it could not be. Stories that share one hold the same object. */
export type ReadSource = { name: string; shared: boolean } & ({ file: Attachable } | { refused: string });

export type ReadBacklog = Backlog & { sources: Map<BacklogEntry, ReadSource[]> };

function readSource({ name, content, shared }: EntrySource): Promise<ReadSource> {
  return attachable(name, content).then(
    (file) => ({ name: file.name, shared: Boolean(shared), file }),
    (error: unknown) => ({ name, shared: false, refused: failureOf(error).message }),
  );
}

/** The slow half of attaching, which comes before the transaction. */
export async function withSources(backlog: Backlog): Promise<ReadBacklog> {
  const known = new Map<string, ReadSource>();
  const sources: ReadBacklog['sources'] = new Map();
  for (const entry of backlog.entries) {
    const own: ReadSource[] = [];
    for (const source of entry.sources ?? []) {
      const key = `${source.shared} ${sha256(source.content)} ${source.name}`;
      const read = known.get(key) ?? (await readSource(source));
      known.set(key, read);
      own.push(read);
    }
    sources.set(entry, own);
  }
  return { ...backlog, sources };
}

interface Attached {
  story: Story;
  /** The sources that are new to the story, or changed. */
  names: string[];
  notes: BacklogNote[];
}

const differs = ({ content, expected }: FileChange): boolean =>
  !content || !expected || !Buffer.from(content).equals(Buffer.from(expected));

/** The files that one import attaches. It writes nothing. */
export class ImportedSources {
  /** By story, or under `SHARED`. */
  readonly changes = new Map<string, FileChange[]>();
  private readonly shared = new Map<ReadSource, { attachment: Attachment; isChanged: boolean }>();

  constructor(
    private readonly workspace: Workspace,
    private readonly stamp: () => Stamp,
  ) {}

  /** `earlier` gives the stories that came with a source before. It is stored where they have it. */
  attach(before: Story, sources: ReadSource[], earlier: (source: ReadSource) => Story[]): Attached {
    const attached: Attached = { story: before, names: [], notes: [] };
    for (const source of sources) {
      const { name } = source;
      try {
        if ('refused' in source) throw new Failure('invalid-file', source.refused);
        if (sources.find((other) => other.name === name) !== source)
          throw new Failure('invalid-input', 'Another of its sources has the same name.');
        const own = before.attachments?.find((each) => each.name === name && !each.imported);
        if (own && this.workspace.readBytes(own.file)?.equals(source.file.bytes)) continue;
        if (own) {
          const message = `${own.by} attached another file of this name. To take the new one, remove that and import again.`;
          throw new Failure('conflict', message);
        }
        const story = { ...attached.story };
        const isChanged = source.shared
          ? this.share(story, source, source.file, earlier)
          : this.store(story, source.file);
        if (!isChanged && JSON.stringify(story.attachments) === JSON.stringify(attached.story.attachments))
          continue;
        attached.story = story;
        attached.names.push(name);
      } catch (error) {
        attached.notes.push({ message: `“${name}” is not attached. ${failureOf(error).message}` });
      }
    }
    return attached;
  }

  private store(holder: Story, file: Attachable): boolean {
    const stamp = { ...this.stamp(), imported: true as const };
    const changes = addAttachments(this.workspace, holder, [file], stamp).filter(differs);
    this.changes.set(holder.id, [...(this.changes.get(holder.id) ?? []), ...changes]);
    return changes.length > 0;
  }

  private share(
    story: Story,
    source: ReadSource,
    file: Attachable,
    earlier: (source: ReadSource) => Story[],
  ): boolean {
    const all = story.attachments ?? [];
    const known = all.find(({ name }) => name === source.name);
    if (!known && all.length >= FILE_LIMITS.attachments)
      throw new Failure('too-large', `A story can have at most ${FILE_LIMITS.attachments} attachments.`);
    const stored = this.shared.get(source) ?? this.storeShared(story, file, earlier(source));
    this.shared.set(source, stored);
    const { attachment, isChanged } = stored;
    if (isChanged || known?.file !== attachment.file)
      story.attachments = known
        ? all.map((each) => (each === known ? attachment : each))
        : [...all, attachment];
    return isChanged;
  }

  private storeShared(
    story: Story,
    file: Attachable,
    earlier: Story[],
  ): { attachment: Attachment; isChanged: boolean } {
    const taken = [...this.shared.values()].map(({ attachment }) => attachment);
    const known = earlier
      .flatMap(({ attachments = [] }) => attachments)
      .find(
        ({ name, file: place }) =>
          name === file.name &&
          isAttached(this.workspace, SHARED, place) &&
          !taken.some((other) => other.file === place),
      );
    // The shared folder is filled as a story's own is. Files of this import are listed, so that their names stay taken.
    const stemOf = (name: string): string =>
      name
        .toLowerCase()
        .replace(/\.[^.]*$|[^\p{L}\p{N}]/gu, '')
        .slice(0, 20);
    const alike = taken.filter(({ name }) => stemOf(name) === stemOf(file.name));
    const attachments = known ? [known] : alike.map((other) => ({ ...other, name: '' }));
    const holder = { ...story, id: SHARED, attachments };
    const isChanged = this.store(holder, file);
    return { attachment: holder.attachments.at(-1) as Attachment, isChanged };
  }
}

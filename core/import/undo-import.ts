import { z } from 'zod';
import type { LastImport, UndoneImport } from '../../shared/api/import';
import { Failure } from '../../shared/contract/failure';
import { titleOf } from '../../shared/story/clause';
import { plural } from '../../shared/text/plural';
import { sha256 } from '../files/sha256';
import { parseJsonFile } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import { SHARED } from '../sources/own-files';
import { historyOf } from '../story/history';
import { readStories, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

/** What an import wrote for one story, or under `SHARED` for several. */
const groupSchema = z.object({
  story: z.string(),
  /** The names of its approvals and briefs, which come without a change to its own file. */
  records: z.string(),
  /** The old content in base64, and a digest of the new. */
  files: z.array(z.object({ file: z.string(), before: z.string().nullable(), after: z.string() })),
});
type Group = z.infer<typeof groupSchema>;

const lastSchema = z.object({ at: z.string(), files: z.array(z.string()), groups: z.array(groupSchema) });
type Last = z.infer<typeof lastSchema>;

const NAMED = 5;

// The scratch folder is never committed, so nobody undoes a colleague's import.
const lastFile = ({ specs }: Workspace): string => `${specs}/.scratch/last-import.json`;

function recordsOf(workspace: Workspace, story: string): string {
  const folders = story === SHARED ? [] : ['locks', 'briefs'];
  return folders.flatMap((folder) => workspace.list(`${workspace.specs}/${folder}/${story}`)).join(' ');
}

/** Git may change the line endings of a file that nobody has edited. */
function digestOf(content: FileChange['content']): string {
  return content === null ? '' : sha256(Buffer.from(content).toString('latin1').replaceAll('\r\n', '\n'));
}

function readLast(workspace: Workspace): Last | undefined {
  const file = lastFile(workspace);
  const text = workspace.readText(file);
  if (text === null) return undefined;
  const last = parseJsonFile(text, lastSchema, file);
  // Such a file could be committed by force, and must not be a way to write anywhere else.
  const isOwn = (place: string): boolean =>
    !place.split(/[\\/]/).includes('..') &&
    ['stories', 'attachments'].some((folder) => place.startsWith(`${workspace.specs}/${folder}/`));
  if (last.groups.every(({ files }) => files.every((each) => isOwn(each.file)))) return last;
  throw new Failure('invalid-file', 'This names a file that no import writes.', { file });
}

/** The groups whose story has been edited, approved, asked about or depended on since. */
function workedOn(workspace: Workspace, groups: Group[]): Group[] {
  const imported = new Set(groups.map(({ story }) => story));
  const isChanged = ({ story, records, files }: Group): boolean =>
    records !== recordsOf(workspace, story) ||
    files.some(({ file, after }) => digestOf(workspace.readBytes(file)) !== after);
  const changed = new Set(groups.filter(isChanged).map(({ story }) => story));
  const staying = readStories(workspace).stories.filter(({ id }) => changed.has(id) || !imported.has(id));
  const needed = new Set(staying.flatMap(({ dependsOn }) => dependsOn));
  return groups.filter(
    (group) => changed.has(group.story) || (needed.has(group.story) && isAdded(workspace, group)),
  );
}

function isAdded(workspace: Workspace, { story, files }: Group): boolean {
  return files.some(({ file, before }) => before === null && file === storyFile(workspace, story));
}

function titlesOf(workspace: Workspace, groups: Group[]): Map<string, string> {
  const ids = groups.map(({ story }) => story).filter((id) => id !== SHARED);
  return new Map(readStories(workspace, ids).stories.map((story) => [story.id, titleOf(story)]));
}

function wouldLoseWork(workspace: Workspace, edited: Group[]): Failure {
  const titles = titlesOf(workspace, edited);
  const names = edited.map(({ story }) =>
    story === SHARED ? 'a shared source' : `“${titles.get(story) ?? story}”`,
  );
  const more = names.length > NAMED ? ` and ${plural(names.length - NAMED, 'other')}` : '';
  const message = `Undoing the import would lose later work on ${names.slice(0, NAMED).join(', ')}${more}. Nothing was changed.`;
  return new Failure('edited-since', message);
}

export interface ImportStep {
  changes: FileChange[];
  /** Once the changes are saved, makes them one step of this process's history. */
  record(): void;
}

/** An import's changes, by story, with the record that lets a later process take them back. */
export function undoable(
  workspace: Workspace,
  files: string[],
  byStory: Map<string, FileChange[]>,
): ImportStep {
  const written = [...byStory].filter(([, changes]) => changes.length > 0);
  const groups = written.map(([story, changes]) => ({
    story,
    records: recordsOf(workspace, story),
    files: changes.map(({ file, content }) => ({
      file,
      before: workspace.readBytes(file)?.toString('base64') ?? null,
      after: digestOf(content),
    })),
  }));
  if (groups.length === 0) return { changes: [], record: () => undefined };
  const file = lastFile(workspace);
  const content = JSON.stringify({ at: new Date().toISOString(), files, groups } satisfies Last);
  const changes = [
    ...written.flatMap(([, own]) => own),
    { file, content, expected: workspace.readBytes(file) },
  ];
  const stories = groups.filter(({ story }) => story !== SHARED);
  const check = (): void => {
    const edited = workedOn(workspace, groups);
    if (edited.length > 0) throw wouldLoseWork(workspace, edited);
  };
  const name = `import of ${plural(stories.length, 'story', 'stories')}`;
  return {
    changes,
    record: () => historyOf(workspace).record({ story: stories[0]?.story ?? '', changes, name, check }),
  };
}

export function lastImport(workspace: Workspace): LastImport | null {
  const last = readLast(workspace);
  if (!last) return null;
  return {
    at: last.at,
    files: last.files,
    stories: last.groups.filter(({ story }) => story !== SHARED).length,
  };
}

/** With `keepEdited`, the stories that have been worked on stay, and the rest is taken back. */
export async function undoImport(workspace: Workspace, keepEdited: boolean): Promise<UndoneImport> {
  let stories: UndoneImport['stories'] = [];
  let changes: FileChange[] = [];
  await workspace.transact(() => {
    const { groups } = readLast(workspace) ?? {};
    if (!groups) throw new Failure('not-found', 'There is no import to undo on this computer.');
    const edited = new Set(workedOn(workspace, groups));
    if (edited.size > 0 && !keepEdited) throw wouldLoseWork(workspace, [...edited]);
    const titles = titlesOf(workspace, groups);
    stories = groups
      .filter(({ story }) => story !== SHARED)
      .map((group) => ({
        id: group.story,
        title: titles.get(group.story) ?? group.story,
        outcome: edited.has(group) ? 'left' : isAdded(workspace, group) ? 'removed' : 'restored',
      }));
    // A story that stays may rest on a shared source as it is now.
    const back = groups.filter((group) => (group.story === SHARED ? edited.size === 0 : !edited.has(group)));
    changes = [...back.flatMap(({ files }) => files), { file: lastFile(workspace), before: null }].map(
      ({ file, before }) => ({
        file,
        content: before === null ? null : Buffer.from(before, 'base64'),
        expected: workspace.readBytes(file),
      }),
    );
    return changes;
  });
  historyOf(workspace).record({ story: stories[0]?.id ?? '', changes, name: 'undoing of the import' });
  return { stories };
}

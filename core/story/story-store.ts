import { Failure, failureOf, type FailureData } from '../../shared/contract/failure';
import { titleOf } from '../../shared/story/clause';
import { ID_PATTERN } from '../../shared/story/ids';
import type { Story } from '../../shared/story/story';
import type { FileChange } from '../files/transaction';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { historyOf } from './history';
import { inSlices } from './in-slices';
import { nameStep } from './name-step';
import { parseStory, printStory } from './story-file';

const parsed = workspaceCache<Story>();

// Named by id alone, so no title can be a bad file name and renaming moves nothing.
export function storyFile(workspace: Workspace, id: string): string {
  return `${workspace.specs}/stories/${id}.yaml`;
}

export function storyIds(workspace: Workspace): string[] {
  const names = workspace.list(`${workspace.specs}/stories`);
  return names.filter((name) => name.endsWith('.yaml')).map((name) => name.slice(0, -'.yaml'.length));
}

function parseNamed(id: string, text: string, file: string): Story {
  const story = parseStory(text, file);
  if (story.id !== id) {
    const line = text.split('\n').findIndex((content) => content.startsWith('id:')) + 1;
    throw new Failure(
      'invalid-file',
      `The id inside is ${story.id}, so the file must be named ${story.id}.yaml.`,
      { file, line },
    );
  }
  return story;
}

/** The story as it is on disk, if it is. The object is shared: change it through `updateStory`, or change a clone. */
export function readStory(workspace: Workspace, id: string): Story | undefined {
  const file = storyFile(workspace, id);
  const text = workspace.readText(file);
  return text === null ? undefined : parsed(workspace, id, text, () => parseNamed(id, text, file));
}

export const oldestFirst = (a: { created: string }, b: { created: string }): number =>
  a.created.localeCompare(b.created);

/** One unreadable file does not keep the others shut. */
export function readStories(
  workspace: Workspace,
  ids = storyIds(workspace),
): { stories: Story[]; unreadable: FailureData[] } {
  const stories: Story[] = [];
  const unreadable: FailureData[] = [];
  for (const id of ids) {
    try {
      const story = readStory(workspace, id);
      if (story) stories.push(story);
    } catch (error) {
      unreadable.push(failureOf(error));
    }
  }
  return { stories: stories.sort(oldestFirst), unreadable };
}

/** The stories that can be read, for work in the background that must not hold up other commands. */
export async function readableStories(workspace: Workspace, signal?: AbortSignal): Promise<Story[]> {
  const stories: Story[] = [];
  for await (const id of inSlices(storyIds(workspace), signal))
    stories.push(...readStories(workspace, [id]).stories);
  return stories.sort(oldestFirst);
}

/** Finds a story by its id, the start of it, its title or a tag. */
export function findStory(workspace: Workspace, reference: string): Story {
  const wanted = reference.replace(/^@?story-/, '').toLowerCase();
  const exact = ID_PATTERN.test(wanted) ? readStory(workspace, wanted) : undefined;
  if (exact) return exact;
  const names = (story: Story): string[] => [titleOf(story), ...story.tags].map((name) => name.toLowerCase());
  const matches = readStories(workspace).stories.filter(
    (story) =>
      (wanted.length > 2 && story.id.startsWith(wanted)) || names(story).includes(reference.toLowerCase()),
  );
  if (matches[0] && matches.length === 1) return matches[0];
  if (matches.length === 0)
    throw new Failure('not-found', `No story has the id, title or tag “${reference}”.`);
  throw new Failure(
    'ambiguous',
    `“${reference}” fits several stories: ${matches.map(({ id }) => id).join(', ')}.`,
  );
}

/** The change that saves a story, for use inside `workspace.transact`. A story that is as it was keeps its bytes. */
export function storyChange(workspace: Workspace, story: Story): FileChange[] {
  const file = storyFile(workspace, story.id);
  const expected = workspace.readText(file);
  if (JSON.stringify(readStory(workspace, story.id)) === JSON.stringify(story)) return [];
  return [{ file, content: printStory(story), expected }];
}

export async function addStories(workspace: Workspace, stories: Story[]): Promise<void> {
  await workspace.write(
    stories.map((story) => ({
      file: storyFile(workspace, story.id),
      content: printStory(story),
      expected: null,
    })),
  );
}

/**
 * Lets `change` alter a copy of the story as it is on disk now, and saves that as one step to undo.
 * Other files that must change with it go in `alongside`. Steps with the same `gesture` in quick succession undo together.
 */
export async function updateStory(
  workspace: Workspace,
  reference: string,
  change: (story: Story, alongside: FileChange[]) => void,
  gesture?: string,
): Promise<Story> {
  const { id } = findStory(workspace, reference);
  let changes: FileChange[] = [];
  let name = '';
  await workspace.transact(() => {
    const before = findStory(workspace, id);
    const story = structuredClone(before);
    const alongside: FileChange[] = [];
    change(story, alongside);
    name = nameStep(before, story);
    changes = [...storyChange(workspace, story), ...alongside];
    changes = changes.map((planned) => ({ expected: workspace.readText(planned.file), ...planned }));
    return changes;
  });
  const saved = findStory(workspace, id);
  historyOf(workspace).record({ story: id, title: titleOf(saved), name, changes, gesture });
  return saved;
}

import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { decodeText } from '../../shared/text/decode-text';
import { storyThreads } from '../briefs/thread';
import { runGit } from '../git/git';
import { parseStory, printStory } from '../story/story-file';
import { storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { CLASH, isFields, mergeFields, type Fields } from './merge-fields';

/**
 * Merges two versions of a story's file item by item. Undefined if both changed the same thing, or one is unreadable.
 * `base` is empty when both added the file. `answers` are the recorded answers to the story's briefs: where the two
 * sides follow different ones, ours stands, since the brief shows the disagreement.
 */
export function mergeStoryTexts(
  { base, ours, theirs }: { base: string; ours: string; theirs: string },
  file: string,
  answers: Stamp[] = [],
): string | undefined {
  const isRecorded = (value: Fields): boolean => {
    const stamp = 'when' in value && isFields(value.origin) ? value.origin : value;
    return answers.some(({ by, at }) => by === stamp.by && at === stamp.at);
  };
  const read = (text: string): Story => parseStory(text, file);
  try {
    const merged = mergeFields([base ? read(base) : {}, read(ours), read(theirs)], isRecorded);
    return merged === CLASH ? undefined : printStory(read(printStory(merged as Story)));
  } catch (error) {
    if (error instanceof Failure || (error instanceof Error && error.name === 'ZodError')) return undefined;
    throw error;
  }
}

export interface MergedStory {
  file: string;
  content: string;
  expected: Buffer | null;
}

/** The changes that settle a merge's conflicted files. Undefined if any is no story, or has a real conflict. */
export async function mergedStories(
  workspace: Workspace,
  files: string[],
): Promise<MergedStory[] | undefined> {
  const merged: MergedStory[] = [];
  for (const file of files) {
    const id = path.posix.basename(file, '.yaml');
    if (file !== path.posix.normalize(storyFile(workspace, id))) return undefined;
    const stage = async (number: number): Promise<string> =>
      decodeText((await runGit(workspace.root, ['cat-file', 'blob', `:${number}:./${file}`])).stdout).text;
    const sides = { base: await stage(1), ours: await stage(2), theirs: await stage(3) };
    const answers = storyThreads(workspace, id).threads.flatMap(({ records }) => records);
    const content = mergeStoryTexts(sides, file, answers);
    if (content === undefined) return undefined;
    merged.push({ file, content, expected: workspace.readBytes(file) });
  }
  return merged;
}

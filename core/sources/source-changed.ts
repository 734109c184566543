import path from 'node:path';
import { closestTo } from '../../shared/basis/changes';
import type { Citation } from '../../shared/briefs/answer';
import { oneLine } from '../../shared/markdown/print';
import { readStory, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { decisionsIn } from './decisions';
import { splitPassages } from './excerpts';

/** A source as it reads now, whole and in passages. Of a story, that is its decisions. */
export function passagesNow(
  workspace: Workspace,
  file: string,
): { text: string; passages: { text: string; partial?: boolean }[] } {
  const id = path.posix.basename(file, '.yaml');
  const story = file === storyFile(workspace, id) ? readStory(workspace, id) : undefined;
  if (story) {
    const passages = decisionsIn(workspace, story);
    return { text: passages.map(({ text }) => text).join('\n'), passages };
  }
  const text = workspace.readText(file) ?? '';
  return {
    text,
    get passages() {
      return splitPassages(file, text);
    },
  };
}

/** The passage that has most in common with a cited one that has changed. Null where none is like it. */
export function passageNow(workspace: Workspace, { file, passage }: Citation): string | null {
  try {
    return closestTo(passage, passagesNow(workspace, file).passages)?.text ?? null;
  } catch {
    return null;
  }
}

/** Moving or rewrapping the cited passage is no change. Rewording it, adding to it or losing its file is. */
export function sourceChanged(workspace: Workspace, { file, passage }: Citation): boolean {
  try {
    const now = passagesNow(workspace, file).passages;
    if (now.some(({ text }) => oneLine(text) === oneLine(passage))) return false;
    // A long block is cut into several passages, and an edit elsewhere in it moves the cuts.
    const cut = now.flatMap((each) => (each.partial ? each.text : []));
    return !oneLine(cut.join('\n')).includes(oneLine(passage));
  } catch {
    return true;
  }
}

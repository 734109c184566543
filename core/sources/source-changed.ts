import path from 'node:path';
import { closestTo } from '../../shared/basis/changes';
import type { Citation } from '../../shared/briefs/answer';
import { oneLine } from '../../shared/markdown/print';
import { readStory, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { decisionsIn } from './decisions';
import { splitPassages } from './excerpts';

function passagesNow(workspace: Workspace, file: string): { text: string; partial?: boolean }[] {
  const id = path.posix.basename(file, '.yaml');
  const story = file === storyFile(workspace, id) ? readStory(workspace, id) : undefined;
  return story ? decisionsIn(workspace, story) : splitPassages(file, workspace.readText(file) ?? '');
}

/** The passage that has most in common with a cited one that has changed. Null where none is like it. */
export function passageNow(workspace: Workspace, { file, passage }: Citation): string | null {
  try {
    return closestTo(passage, passagesNow(workspace, file))?.text ?? null;
  } catch {
    return null;
  }
}

/** Moving or rewrapping the cited passage is no change. Rewording it, adding to it or losing its file is. */
export function sourceChanged(workspace: Workspace, { file, passage }: Citation): boolean {
  try {
    const now = passagesNow(workspace, file);
    if (now.some(({ text }) => oneLine(text) === oneLine(passage))) return false;
    // A long block is cut into several passages, and an edit elsewhere in it moves the cuts.
    const cut = now.flatMap((each) => (each.partial ? each.text : []));
    return !oneLine(cut.join('\n')).includes(oneLine(passage));
  } catch {
    return true;
  }
}

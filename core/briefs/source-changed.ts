import path from 'node:path';
import type { Citation } from '../../shared/briefs/answer';
import { oneLine } from '../../shared/briefs/markdown';
import { readStory, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { decisionsIn } from './decisions';
import { splitPassages } from './passages';

/** Moving or rewrapping the cited passage is no change. Rewording it, adding to it or losing its file is. */
export function sourceChanged(workspace: Workspace, { file, passage }: Citation): boolean {
  try {
    const id = path.posix.basename(file, '.yaml');
    const story = file === storyFile(workspace, id) ? readStory(workspace, id) : undefined;
    const now = story ? decisionsIn(workspace, story) : splitPassages(file, workspace.readText(file) ?? '');
    if (now.some(({ text }) => oneLine(text) === oneLine(passage))) return false;
    // A long block is cut into several passages, and an edit elsewhere in it moves the cuts.
    const cut = now.flatMap((each) => ('partial' in each && each.partial ? each.text : []));
    return !oneLine(cut.join('\n')).includes(oneLine(passage));
  } catch {
    return true;
  }
}

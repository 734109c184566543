import { followChanges } from '../../shared/basis/follow';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { briefsFollowing } from '../briefs/follow-story';
import type { FileChange } from '../files/transaction';
import { currentApproval } from '../lock/current-approval';
import type { Workspace } from '../workspace/workspace';
import { findStory, updateStory } from './story-store';

interface Options {
  gesture?: string;
  /** The items are set as one piece, from an approval or a feature file. */
  together?: boolean;
}

export function isApproved(workspace: Workspace, story: string): boolean {
  // Looking for the folder first spares a story without approvals the gate's settings, which may be broken.
  if (workspace.list(`${workspace.specs}/locks/${story}`).length === 0) return false;
  try {
    return currentApproval(workspace, story)?.retired === false;
  } catch {
    return true;
  }
}

/** Saves a change to a story together with all that follows from it, in its items and its briefs, as one step to undo. */
export function changeStory(
  workspace: Workspace,
  reference: string,
  stamp: Stamp,
  change: (story: Story, alongside: FileChange[]) => void,
  { gesture, together }: Options = {},
): Promise<Story> {
  const followed = (story: Story, alongside: FileChange[]): void => {
    const before = findStory(workspace, story.id);
    change(story, alongside);
    followChanges(before, story, { stamp, approved: isApproved(workspace, story.id), together });
    alongside.push(...briefsFollowing(workspace, before, story, stamp));
  };
  return updateStory(workspace, reference, followed, gesture);
}

import { followChanges } from '../../shared/basis/follow';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { briefsFollowing } from '../briefs/follow-story';
import type { FileChange } from '../files/transaction';
import { currentApproval } from '../gate/current-approval';
import { pinCitedDocuments } from '../sources/cited-changes';
import { findStory, updateStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

interface Options {
  gesture?: string;
  /** The items are set as one piece, from an approval or a feature file. */
  together?: boolean;
}

/** The digest of the approval in force. One that cannot be read counts too, as an empty digest. */
export function approvalOf(workspace: Workspace, story: string): string | undefined {
  // Looking for the folder first spares a story without approvals the gate's settings, which may be broken.
  if (workspace.list(`${workspace.specs}/locks/${story}`).length === 0) return undefined;
  try {
    const approval = currentApproval(workspace, story);
    return approval?.retired === false ? approval.latest.digest : undefined;
  } catch {
    return '';
  }
}

export function isApproved(workspace: Workspace, story: string): boolean {
  return approvalOf(workspace, story) !== undefined;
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
    const approval = approvalOf(workspace, story.id);
    followChanges(before, story, { stamp, approved: approval !== undefined, approval, together });
    pinCitedDocuments(workspace, story);
    alongside.push(...briefsFollowing(workspace, before, story, stamp));
  };
  return updateStory(workspace, reference, followed, gesture);
}

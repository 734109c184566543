import { followChanges, type Following } from '../../shared/basis/follow';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { briefsFollowing } from '../briefs/follow-story';
import type { FileChange } from '../files/transaction';
import { currentApproval } from '../gate/current-approval';
import { pinCitedDocuments } from '../sources/cited-changes';
import { findStory, updateStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { amendmentsFollowing } from './follow-amendments';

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

/** Saves a change to a story together with all that follows from it, in its items, briefs and amendments, as one step to undo. */
export function changeStory(
  workspace: Workspace,
  reference: string,
  stamp: Stamp,
  change: (story: Story, alongside: FileChange[]) => void,
  { gesture, together }: Options = {},
): Promise<Story> {
  const following = (story: string): Following => {
    const approval = approvalOf(workspace, story);
    return { stamp, approved: approval !== undefined, approval };
  };
  const followed = (story: Story, alongside: FileChange[]): void => {
    const before = findStory(workspace, story.id);
    change(story, alongside);
    followChanges(before, story, { ...following(story.id), together });
    pinCitedDocuments(workspace, story);
    alongside.push(...briefsFollowing(workspace, before, story, stamp));
    alongside.push(...amendmentsFollowing(workspace, before, story, following));
  };
  return updateStory(workspace, reference, followed, gesture);
}

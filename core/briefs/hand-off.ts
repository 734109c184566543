import type { Story } from '../../shared/story/story';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';

export interface Approved {
  /** The story as it was approved. */
  story: Story;
  featureFile: string;
  by: string;
  at: string;
  deferred: { text: string; reason: string }[];
}

/** The page for whoever implements the story. */
export function handOffChanges(_workspace: Workspace, _approved: Approved): FileChange[] {
  return [];
}

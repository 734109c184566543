import { Failure } from '../../shared/contract/failure';
import type { Approved } from '../../shared/lock/approval';
import { storyAsApproved } from '../../shared/lock/wording';
import type { FileChange } from '../files/transaction';
import { storyChange, storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { soundLedger } from './approvals';
import { storiesMeant } from './export';
import { findHome } from './gate/judge-features';
import { judgeFile, keepsProse, stillPending } from './gate/judge-file';
import { exporterOf, planExport } from './plan-export';
import { workspaceGate } from './workspace-gate';

function storyIfDeleted(
  workspace: Workspace,
  { story, snapshot, file, latest: { by, at } }: Approved,
): FileChange[] {
  if (workspace.readBytes(storyFile(workspace, story))) return [];
  return storyChange(workspace, storyAsApproved(story, snapshot, file, { by, at }));
}

/** Puts the approved text back, and returns the files that changed. */
export function restore(workspace: Workspace, references: string[]): Promise<string[]> {
  return workspace.transact(() => {
    const gate = workspaceGate(workspace);
    const { site } = gate;
    const exporter = exporterOf(workspace, site);
    return storiesMeant(workspace, site, references).flatMap((story) => {
      const ledger = soundLedger(gate, story);
      const { locked, approved } = ledger;
      if (!locked || !approved) {
        if (references.length === 0) return [];
        throw new Failure('not-locked', 'This story was never exported, so there is nothing to restore.');
      }
      const found = findHome(site, locked);
      const isIntact =
        found &&
        !locked.retired &&
        judgeFile(locked, found, site.gate).length === 0 &&
        keepsProse(locked, found);
      const lost = approved.retired ? [] : storyIfDeleted(workspace, approved);
      const isPending = found && stillPending(locked, found, site.gate).length > 0;
      if (isIntact && (!isPending || approved.latest !== locked.latest)) return lost;
      const { changes } = planExport(exporter, ledger, {
        restoring: true,
      });
      return [...lost, ...changes];
    });
  });
}

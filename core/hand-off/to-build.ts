import { stepMatcher } from '../checks/known-steps';
import { homeFinder } from '../gate/judge-features';
import { stillPending } from '../gate/judge-file';
import { isExported, readLedgers } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import type { Workspace } from '../workspace/workspace';
import { stepsOf } from './step-code';

/** The approved stories that show a sign of not being built: no export, the pending tag, or a step without code. */
export async function storiesToBuild(workspace: Workspace, signal: AbortSignal): Promise<string[]> {
  const { layout, trust } = workspaceGate(workspace);
  const homeOf = homeFinder(layout);
  const isDefined = await stepMatcher(workspace, signal);
  return [...readLedgers(layout, trust).values()].flatMap((ledger) => {
    const { story, approved } = ledger;
    // A team's own suite is built already.
    if (!approved || approved.retired || approved.latest.kind === 'adoption') return [];
    const found = homeOf(approved);
    const isUnbuilt =
      !isExported(ledger) ||
      (found && stillPending(approved, found, layout.gate).length > 0) ||
      stepsOf(approved.snapshot, isDefined).some(({ hasCode }) => !hasCode);
    return isUnbuilt ? story : [];
  });
}

import { Failure } from '../../shared/contract/failure';
import type { Approved } from '../../shared/lock/approval';
import type { Workspace } from '../workspace/workspace';
import { isExported, readLedger } from './ledger';
import { Repository } from './repository';
import { openGate, type Gate } from './state';
import { workspaceGate } from './workspace-gate';

export interface CurrentApproval extends Approved {
  by: string;
  at: string;
  reason: string | null;
  exported: boolean;
}

function gateAt(workspace: Workspace, ref: string): Gate {
  const repository = Repository.around(workspace.root);
  const commit = repository?.commitOf(ref);
  if (!repository || !commit) throw new Failure('unknown-ref', `Git knows no commit “${ref}”.`);
  return openGate(repository.at(commit));
}

/** What is approved of a story, now or at a git ref. An approval that lacks a required signature does not count. */
export function currentApproval(
  workspace: Workspace,
  story: string,
  ref?: string,
): CurrentApproval | undefined {
  const { layout, trust } = ref === undefined ? workspaceGate(workspace) : gateAt(workspace, ref);
  const ledger = readLedger(layout, story, trust);
  if (!ledger.approved) return undefined;
  const { by, at, reason } = ledger.approved.latest;
  return { ...ledger.approved, by, at, reason, exported: isExported(ledger) };
}

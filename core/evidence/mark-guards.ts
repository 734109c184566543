import type { Marked } from '../../shared/api/evidence';
import type { GuardRecord } from '../../shared/evidence/guard-mark';
import { signerFor, type Credentials } from '../approvals/signer';
import { printJson } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import { shortId } from '../gate/record';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';
import { guardsFolder, readGuardMarks } from './guard-marks';
import { findLockedScenarios, refuseDrifted, type JudgedScenario } from './locked-stories';

function removals(workspace: Workspace, scenarios: JudgedScenario[]): FileChange[] {
  return readGuardMarks(workspace)
    .stored.filter(({ scenario }) => scenarios.some(({ id }) => id === scenario))
    .map(({ file }) => ({ file, content: null }));
}

function readBack(workspace: Workspace, scenarios: JudgedScenario[], files: string[]): Marked {
  const marks = readGuardMarks(workspace);
  return {
    scenarios: scenarios.map(({ id, name, hash }) => ({ id, name, guard: marks.of({ id, hash }) ?? null })),
    files,
  };
}

/** Marks scenarios as guarding unchanged behaviour, in place of any marks that they had. */
export async function markGuards(
  session: Session,
  { scenarios: ids, reason, as, passphrase }: Credentials & { scenarios: string[]; reason: string },
): Promise<Marked> {
  const { host, workspace } = session;
  const scenarios = findLockedScenarios(workspace, ids);
  refuseDrifted(scenarios);
  const sign = await signerFor(host, workspaceGate(workspace).trust, passphrase);
  const marks = scenarios.map(({ id, approvedHash: hash }): FileChange => {
    const record = sign<GuardRecord>({ kind: 'guard', scenario: id, hash, ...session.stamp(as), reason });
    return { file: `${guardsFolder(workspace)}/${shortId(record.digest)}.json`, content: printJson(record) };
  });
  const isKept = ({ file }: FileChange): boolean => marks.some((mark) => mark.file === file);
  const files = await workspace.transact(() => [
    ...removals(workspace, scenarios).filter((removal) => !isKept(removal)),
    ...marks,
  ]);
  return readBack(workspace, scenarios, files);
}

/** Anyone may, since a proof can only get stricter by it. */
export async function unmarkGuards(workspace: Workspace, ids: string[]): Promise<Marked> {
  const scenarios = findLockedScenarios(workspace, ids);
  return readBack(workspace, scenarios, await workspace.transact(() => removals(workspace, scenarios)));
}

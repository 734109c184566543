import { Failure } from '../../shared/contract/failure';
import { parseScenario, scenarioName } from '../../shared/gherkin/parse-scenario';
import type { Approval, ApprovedScenario, Snapshot, Wording } from '../../shared/lock/approval';
import { placeScenarios } from '../../shared/lock/place-scenarios';
import type { Problem } from '../../shared/lock/problem';
import type { ApprovalSummary } from '../../shared/lock/views';
import { printJson } from '../files/stored-file';
import type { FileChange } from '../files/transaction';
import { scenarioHash } from '../gate/hash';
import { approvalFile, lockFile, lockOf, readLedger, type Ledger } from '../gate/ledger';
import { shortId } from '../gate/record';
import type { Gate } from '../gate/state';
import { backerOf } from '../gate/trust';

export function failureFrom({ kind, message, fix, file, line }: Problem): Failure {
  return new Failure(kind, `${message} ${fix}`, { file, line: line ?? undefined });
}

/** Nothing is built on a damaged or unsigned approval, since that would make it count. */
export function soundLedger({ layout, trust }: Gate, story: string): Ledger {
  const ledger = readLedger(layout, story, trust);
  if (ledger.problems[0]) throw failureFrom(ledger.problems[0]);
  return ledger;
}

function unreadable(wording: Wording, cause = 'They do not read back one by one.'): Failure {
  for (const { gherkin } of wording.scenarios) {
    const [fault] = parseScenario(gherkin, wording.language).faults;
    if (fault)
      return new Failure(
        'invalid-gherkin',
        `“${scenarioName(gherkin)}”, line ${fault.line}: ${fault.message}`,
      );
  }
  return new Failure(
    'invalid-gherkin',
    `The scenarios of “${wording.title}” cannot be written as Gherkin. ${cause}`,
  );
}

/** Hashes a wording's scenarios. Those that mean what they did in `previous` keep their history and their pending tag. */
export function snapshotOf(
  wording: Wording,
  previous: Snapshot | undefined,
  at: string,
  pending?: string,
): Snapshot {
  const { byId, feature, faults } = placeScenarios(wording);
  if (!feature) throw unreadable(wording, faults[0]?.message);
  const scenarios = wording.scenarios.map(({ id, claim, gherkin, failsAt }): ApprovedScenario => {
    const placed = byId.get(id);
    if (!placed) throw unreadable(wording);
    const written = { id, name: placed.scenario.name, claim, gherkin, failsAt, hash: scenarioHash(placed) };
    const was = previous?.scenarios.find((scenario) => scenario.id === id);
    if (was?.hash === written.hash)
      return { ...written, replaces: was.replaces, at: was.at, pending: was.pending };
    return { ...written, replaces: was?.hash ?? null, at, pending };
  });
  if (byId.size < scenarios.length) throw unreadable(wording, 'Two of them have the same id.');
  return { ...wording, scenarios };
}

/** Whether an approval's hashes are those of the text that it shows. */
export function isTruthful({ snapshot }: Approval): boolean {
  const { byId } = placeScenarios(snapshot);
  return snapshot.scenarios.every(({ id, hash }) => {
    const placed = byId.get(id);
    return placed && scenarioHash(placed) === hash;
  });
}

export function approvalChange(specs: string, approval: Approval): FileChange {
  return { file: approvalFile(specs, approval), content: printJson(approval), expected: null };
}

export function lockChange(specs: string, approval: Approval): FileChange {
  return { file: lockFile(specs, approval), content: printJson(lockOf(approval)), expected: null };
}

export function summaryOf({ trust }: Gate, approval: Approval, exported: boolean): ApprovalSummary {
  const { digest, kind, by, at, reason } = approval;
  return { id: shortId(digest), kind, by, at, reason, signedBy: backerOf(trust, approval) ?? null, exported };
}

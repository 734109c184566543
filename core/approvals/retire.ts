import { Failure } from '../../shared/contract/failure';
import { scenarioIdFrom } from '../../shared/gherkin/id-tags';
import type { ApprovalBody, ApprovedScenario } from '../../shared/lock/approval';
import { conflictOf } from '../gate/judge-file';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { findStory, storyChange } from '../story/story-store';
import { approvalChange, failureFrom, soundLedger } from './approvals';
import { following, withApproval } from './approve';
import { exporterOf, planExport } from './plan-export';
import { fileFor } from './proposal';
import { signerFor, type Credentials } from './signer';

interface Request extends Credentials {
  story: string;
  scenarios: string[];
  reason: string;
}

function idOf(approved: ApprovedScenario[], reference: string): string {
  const matches = approved.filter(({ id, name }) => id === scenarioIdFrom(reference) || name === reference);
  if (matches[0] && matches.length === 1) return matches[0].id;
  if (matches.length > 1)
    throw new Failure('ambiguous', `Several scenarios are named “${reference}”. Give an id.`);
  throw new Failure('not-found', `This story has no approved scenario with the id or name “${reference}”.`);
}

/** Approves the withdrawal and nothing else: whatever other amendment is pending stays so. */
export async function retire(
  session: Session,
  request: Request,
): Promise<{ story: string; scenarios: string[]; files: string[] }> {
  const { workspace } = session;
  const { id } = findStory(workspace, request.story);
  const outcome = { story: id, scenarios: [] as string[], files: [] as string[] };
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const { layout } = gate;
    const ledger = soundLedger(gate, id);
    const { approved } = ledger;
    if (!approved)
      throw new Failure('not-approved', 'This story was never approved, so there is nothing to retire.');
    if (approved.retired) throw new Failure('retired', 'This story is retired already.');
    const all = approved.snapshot.scenarios;
    const going =
      request.scenarios.length > 0
        ? request.scenarios.map((one) => idOf(all, one))
        : all.map((one) => one.id);
    const snapshot = { ...approved.snapshot, scenarios: all.filter((one) => !going.includes(one.id)) };
    const disputed = snapshot.scenarios.find((one) => approved.conflicts.includes(one.id));
    if (disputed) throw failureFrom(conflictOf(approved, disputed));

    const stamp = session.stamp(request.as);
    const retired = snapshot.scenarios.length === 0;
    const sign = await signerFor(session.host, gate.trust, request.passphrase);
    const approval = sign<ApprovalBody>({
      kind: 'retirement',
      ...stamp,
      reason: request.reason,
      ...following(ledger, snapshot),
      file: fileFor(workspace, layout, ledger, snapshot.title),
      retired,
      snapshot,
    });
    const story = structuredClone(findStory(workspace, id));
    // A retired story keeps its scenarios, so that approving it again brings it back.
    for (const scenario of retired ? [] : story.scenarios.filter((one) => going.includes(one.id)))
      Object.assign(scenario, { state: 'rejected', decided: { ...stamp, why: request.reason } });
    const exporter = exporterOf(workspace, layout);
    const plan = ledger.locked || retired ? planExport(exporter, withApproval(ledger, approval)) : undefined;
    Object.assign(outcome, {
      scenarios: [...new Set(going)],
      files: plan && plan.before !== plan.after ? [plan.file] : [],
    });
    return [
      approvalChange(layout.specs, approval),
      ...storyChange(workspace, story),
      ...(plan?.changes ?? []),
    ];
  });
  return outcome;
}

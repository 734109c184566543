import { differenceOf } from '../../shared/lock/difference';
import { ancestorsOf, mergeApprovals, oldestFirst } from '../../shared/lock/merge-approvals';
import { onlyAdds } from '../../shared/lock/only-adds';
import type { Problem } from '../../shared/lock/problem';
import type { HistoryEntry, LockReview } from '../../shared/lock/views';
import { caveatsOf } from '../../shared/status/describe-points';
import { findHome, judgeFeatures } from '../gate/judge-features';
import { conflictOf } from '../gate/judge-file';
import type { Layout } from '../gate/layout';
import { isExported, readLedger, type Ledger } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { viewOf } from '../status/story-view';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { summaryOf } from './approvals';
import { besideAmendment } from './beside-amendment';
import { fileFor, proposalOf } from './proposal';
import { signingOf } from './signer';
import { lostScenarios } from './story-behind';

/** The gate's findings on one story, and which of its scenarios carry the pending tag. */
function judgeStory(layout: Layout, ledger: Ledger): { problems: Problem[]; pending: string[] } {
  const { story, approved } = ledger;
  if (ledger.approvals.size === 0) return { problems: ledger.problems, pending: [] };
  const survey = judgeFeatures(layout, new Map([[story, ledger]]), story);
  const found = survey.problems.filter((problem) => problem.story === story);
  const unreported = (approved?.snapshot.scenarios ?? []).flatMap((entry) =>
    approved?.conflicts.includes(entry.id) && !found.some(({ scenario }) => scenario === entry.id)
      ? conflictOf(approved, entry)
      : [],
  );
  return {
    problems: [...ledger.problems, ...found, ...unreported],
    pending: survey.pending.get(story) ?? [],
  };
}

export async function reviewStory({ workspace, host }: Session, reference: string): Promise<LockReview> {
  const story = findStory(workspace, reference);
  const view = viewOf(workspace, story);
  const gate = workspaceGate(workspace);
  const ledger = readLedger(gate.layout, story.id, gate.trust);
  const { approved, locked } = ledger;
  const { wording, ...proposal } = proposalOf(workspace, story, ledger);
  const { problems, pending } = judgeStory(gate.layout, ledger);
  const beside = besideAmendment(
    gate.layout,
    ledger,
    wording,
    locked && findHome(gate.layout, locked),
    problems,
  );
  return {
    story: story.id,
    state: view.lock,
    file: fileFor(workspace, gate.layout, ledger, wording.title),
    approval: approved ? summaryOf(gate, approved.latest, isExported(ledger)) : null,
    scenarios: (approved?.snapshot.scenarios ?? []).map(({ id, name, hash, claim, gherkin, failsAt }) => ({
      id,
      name,
      hash,
      claim,
      gherkin,
      failsAt,
      pending: pending.includes(id),
    })),
    lost: lostScenarios(story, approved).map(({ name }) => name),
    deferred: (approved?.snapshot.deferred ?? []).map(({ text, reason }) => ({ text, reason })),
    ...proposal,
    proposals: view.proposals.length,
    caveats: caveatsOf(view),
    needsReason: approved !== undefined,
    onlyAdds: approved !== undefined && onlyAdds(approved.snapshot, wording),
    problems,
    uncovered: beside.problems,
    reworded: beside.reworded,
    signing: await signingOf(host, gate.trust),
    pendingTag: gate.layout.gate.pendingTag,
  };
}

export function historyOfStory(workspace: Workspace, reference: string): HistoryEntry[] {
  const gate = workspaceGate(workspace);
  const { approvals, exported } = readLedger(gate.layout, findStory(workspace, reference).id, gate.trust);
  const written = new Set([...exported, ...ancestorsOf(exported, approvals)]);
  return [...approvals.values()]
    .sort(oldestFirst)
    .reverse()
    .map((approval) => {
      const before = mergeApprovals(
        approval.parents.flatMap((digest) => approvals.get(digest) ?? []),
        approvals,
      );
      const difference = differenceOf(before?.snapshot, approval.snapshot);
      return { ...summaryOf(gate, approval, written.has(approval)), difference };
    });
}

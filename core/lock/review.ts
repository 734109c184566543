import { differenceOf } from '../../shared/lock/difference';
import { ancestorsOf, mergeApprovals, oldestFirst } from '../../shared/lock/merge-approvals';
import type { Problem } from '../../shared/lock/problem';
import type { HistoryEntry, LockReview } from '../../shared/lock/views';
import { caveatsOf } from '../../shared/story/describe-points';
import type { Session } from '../session';
import { findStory } from '../story/story-store';
import { viewOf } from '../story/story-view';
import type { Workspace } from '../workspace/workspace';
import { summaryOf } from './approvals';
import { besideAmendment } from './beside-amendment';
import { findHome, judgeFeatures } from './gate/judge-features';
import { conflictOf } from './gate/judge-file';
import { isExported, readLedger, type Ledger } from './gate/ledger';
import type { Site } from './gate/site';
import { fileFor, proposalOf } from './proposal';
import { signingOf } from './signer';
import { lostScenarios } from './story-behind';
import { workspaceGate } from './workspace-gate';

/** The gate's findings on one story, and which of its scenarios carry the pending tag. */
function judgeStory(site: Site, ledger: Ledger): { problems: Problem[]; pending: string[] } {
  const { story, approved } = ledger;
  if (ledger.approvals.size === 0) return { problems: ledger.problems, pending: [] };
  const survey = judgeFeatures(site, new Map([[story, ledger]]), story);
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
  const ledger = readLedger(gate.site, story.id, gate.trust);
  const { approved, locked } = ledger;
  const { wording, ...proposal } = proposalOf(workspace, story, ledger);
  const { problems, pending } = judgeStory(gate.site, ledger);
  const beside = besideAmendment(gate.site, ledger, wording, locked && findHome(gate.site, locked), problems);
  return {
    story: story.id,
    state: view.lock,
    file: fileFor(workspace, gate.site, ledger, wording.title),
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
    problems,
    uncovered: beside.problems,
    reworded: beside.reworded,
    signing: await signingOf(host, gate.trust),
    pendingTag: gate.site.gate.pendingTag,
  };
}

export function historyOfStory(workspace: Workspace, reference: string): HistoryEntry[] {
  const gate = workspaceGate(workspace);
  const { approvals, exported } = readLedger(gate.site, findStory(workspace, reference).id, gate.trust);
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

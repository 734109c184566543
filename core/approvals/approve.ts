import { Failure } from '../../shared/contract/failure';
import { scenarioTag } from '../../shared/gherkin/id-tags';
import type { Approval, ApprovalBody, Snapshot } from '../../shared/lock/approval';
import { differenceOf } from '../../shared/lock/difference';
import { carries, freeTags } from '../../shared/lock/free-tags';
import { mergeApprovals } from '../../shared/lock/merge-approvals';
import { pairScenarios } from '../../shared/lock/pair-scenarios';
import type { ApprovalSummary, Difference } from '../../shared/lock/views';
import type { Blocker } from '../../shared/story/blocker';
import { titleOf } from '../../shared/story/clause';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import type { FileChange } from '../files/transaction';
import { driftInTheWay } from '../gate/drift-in-the-way';
import { scenarioHash } from '../gate/hash';
import { findHome } from '../gate/judge-features';
import { judgeFile } from '../gate/judge-file';
import { keepsProse } from '../gate/judge-prose';
import type { Layout } from '../gate/layout';
import type { Ledger } from '../gate/ledger';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import { findStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { approvalChange, snapshotOf, soundLedger, summaryOf } from './approvals';
import { styleOf } from './export-style';
import { featureText } from './feature-text';
import { companionChanges, exporterOf, planExport } from './plan-export';
import { deferralOf, fileFor, proposalOf } from './proposal';
import { signerFor, type Credentials } from './signer';
import { lostScenarios } from './story-behind';

interface Request extends Credentials {
  story: string;
  reason?: string;
  deferOpen?: string;
  pending: boolean;
  fingerprint?: string;
}

interface PreparedApproval {
  story: string;
  approval: ApprovalSummary | null;
  difference: Difference;
}

const LISTED = 8;

function notReady(title: string, blockers: Pick<Blocker, 'message' | 'item'>[], advice: string): Failure {
  const lines = blockers
    .slice(0, LISTED)
    .map(({ message, item }) => `  ${message}${item ? ` (${item})` : ''}`);
  const more = blockers.length > LISTED ? [`  and ${blockers.length - LISTED} more`] : [];
  return new Failure('not-ready', [`“${title}” is not ready:`, ...lines, ...more, advice].join('\n'));
}

/** The parts of an approval that follow from those before it. */
export function following(
  { story, approved }: Ledger,
  snapshot: Snapshot,
): Pick<ApprovalBody, 'story' | 'parents' | 'withdraws' | 'encoding' | 'oddSpaces'> {
  const gone = approved?.snapshot.scenarios.filter(
    ({ id }) => !snapshot.scenarios.some((kept) => kept.id === id),
  );
  return {
    story,
    parents: approved?.heads.map(({ digest }) => digest) ?? [],
    withdraws: gone?.map(({ id, hash }) => ({ id, hash })) ?? [],
    encoding: approved?.encoding ?? 'utf-8',
    oddSpaces: approved?.oddSpaces,
  };
}

/** A ledger as it will be once an approval is written. */
export function withApproval(ledger: Ledger, approval: Approval): Ledger {
  const approvals = new Map(ledger.approvals).set(approval.digest, approval);
  return { ...ledger, approvals, approved: mergeApprovals([approval], approvals) };
}

/** A new wording that the file has already came from its developers, so it waits for no code. */
function withoutPendingInPlace(
  layout: Layout,
  { story, locked }: Ledger,
  snapshot: Snapshot,
  at: string,
): void {
  const fresh = snapshot.scenarios.filter((entry) => entry.pending && entry.at === at);
  const found = locked && fresh.length > 0 ? findHome(layout, locked) : undefined;
  const { paired } = pairScenarios(snapshot.scenarios, found?.scenarios ?? []);
  for (const entry of fresh) {
    const placed = paired.get(entry.id);
    if (!placed || carries(placed, entry.pending ?? '')) continue;
    if (scenarioHash(placed, freeTags(story, entry, layout.gate)) === entry.hash) entry.pending = undefined;
  }
}

/** Drift that is approved as it stands leaves nothing to export but new scenarios' id tags, so it is locked at once. */
function lockIfInPlace(workspace: Workspace, layout: Layout, ledger: Ledger): FileChange[] {
  const { approved, locked } = ledger;
  const found = locked && !locked.retired ? findHome(layout, locked) : undefined;
  if (!approved || !locked || !found) return [];
  const [keptProse, hasProse] = [locked, approved].map((terms) => keepsProse(terms, found, layout.gate));
  const hadDrift = judgeFile(locked, found, layout.gate).length > 0 || (!keptProse && hasProse);
  if (!hadDrift || (keptProse && !hasProse)) return [];
  if (judgeFile(approved, found, layout.gate).length === 0)
    return companionChanges(workspace, ledger, approved, found.file);

  if (!found.feature || driftInTheWay(layout, locked, approved, found).length > 0) return [];
  const tags = new Set(approved.snapshot.scenarios.map(({ id }) => scenarioTag(id)));
  const untagged = (text: string | null): string =>
    (text ?? '')
      .split(/\s+/)
      .filter((word) => !tags.has(word))
      .join(' ');
  const { before, after, changes } = planExport(exporterOf(workspace, layout), ledger);
  return untagged(before) === untagged(after) ? changes : [];
}

/** A scenario is retired because somebody withdrew it, never because a story file lost it. */
function refuseLost(story: Story, { approved }: Ledger): void {
  const lost = lostScenarios(story, approved);
  if (lost.length === 0) return;
  throw notReady(
    titleOf(story),
    lost.map(({ id, name }) => ({ message: `“${name}” is approved, but missing from the story.`, item: id })),
    `Nothing was retired. Run “amigos restore ${story.id}” to put back what is missing, or “amigos retire ${story.id} SCENARIO --reason …” to withdraw it.`,
  );
}

export async function approve(session: Session, request: Request): Promise<PreparedApproval> {
  const { workspace } = session;
  const { reason = null, deferOpen, fingerprint } = request;
  const { id } = findStory(workspace, request.story);
  const outcome: PreparedApproval = { story: id, approval: null, difference: { scenarios: [], other: [] } };
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const { layout } = gate;
    const ledger = soundLedger(gate, id);
    const story = findStory(workspace, id);
    const { wording, difference, blockers, deferrable, ...proposal } = proposalOf(workspace, story, ledger);
    if (fingerprint !== undefined && fingerprint !== proposal.fingerprint)
      throw new Failure(
        'changed-meanwhile',
        'The story changed while you were reviewing it. Look at it again.',
      );
    if (!difference && !(deferOpen && deferrable.length > 0)) return [];
    refuseLost(story, ledger);
    if (blockers.length > 0) throw notReady(wording.title, blockers, 'These cannot be deferred.');
    if (deferrable.length > 0 && !deferOpen)
      throw notReady(
        wording.title,
        deferrable,
        `Settle or defer ${plural(deferrable.length, 'open item')} (--defer-open REASON).`,
      );
    if (ledger.approved && !reason)
      throw new Failure(
        'reason-needed',
        'An amendment needs a reason: why does the approval change? (--reason TEXT)',
      );

    const deferrals = new Map(
      deferrable.map((one) => deferralOf(one, deferOpen ?? '')).map((one) => [one.id, one]),
    );
    wording.deferred.push(...deferrals.values());
    const stamp = session.stamp(request.as);
    const pending = (request.pending && layout.gate.pendingTag) || undefined;
    const snapshot = snapshotOf(wording, ledger.approved?.snapshot, stamp.at, pending);
    withoutPendingInPlace(layout, ledger, snapshot, stamp.at);
    const sign = await signerFor(session.host, gate.trust, request.passphrase);
    const approval = sign<ApprovalBody>({
      kind: ledger.approved ? 'amendment' : 'approval',
      ...stamp,
      reason,
      ...following(ledger, snapshot),
      file: fileFor(workspace, layout, ledger, wording.title),
      retired: false,
      snapshot,
    });
    const next = withApproval(ledger, approval);
    // An approval cannot be taken back, so one that could never be exported is refused now.
    if (next.approved) featureText({ approved: next.approved, restoring: false }, layout, styleOf(workspace));
    const locks = lockIfInPlace(workspace, layout, next);
    outcome.approval = summaryOf(gate, approval, locks.length > 0);
    outcome.difference = {
      scenarios: difference?.scenarios ?? [],
      other: differenceOf(ledger.approved?.snapshot, wording, ledger.approved?.heads).other,
    };
    return [approvalChange(layout.specs, approval), ...locks];
  });
  return outcome;
}

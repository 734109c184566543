import type { Settlement } from '../../shared/api/keys';
import { Failure } from '../../shared/contract/failure';
import type { Approval, ApprovalBody, Snapshot, Terms } from '../../shared/lock/approval';
import { differenceOf, isEmpty } from '../../shared/lock/difference';
import { ancestorsOf } from '../../shared/lock/merge-approvals';
import { withoutApprovals } from '../../shared/lock/without-approvals';
import { sha256 } from '../files/sha256';
import type { FileChange } from '../files/transaction';
import { storiesNamedBy } from '../gate/feature-file';
import { findHome } from '../gate/judge-features';
import { judgeFile } from '../gate/judge-file';
import { locksFolder, type Layout } from '../gate/layout';
import { readLedger, storiesWithRecords, type Ledger } from '../gate/ledger';
import { Repository } from '../gate/repository';
import type { Gate } from '../gate/state';
import { filesUnder, type Tree } from '../gate/tree';
import { verify } from '../gate/verify';
import { workspaceGate } from '../gate/workspace-gate';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';
import { approvalChange, failureFrom, lockChange, snapshotOf } from './approvals';
import { following, withApproval } from './approve';
import { storiesMeant } from './export';
import { companionChanges } from './plan-export';
import { signerFor, type Credentials } from './signer';

/** The records that git has: in this branch's history, and anywhere. */
interface Past {
  own: Layout;
  any: Layout;
}

interface Plan extends Settlement {
  restored: FileChange[];
  /** With the restored records. */
  ledger: Ledger;
  terms?: Terms;
}

function pastOf(workspace: Workspace, layout: Layout): Past {
  const repository = Repository.around(workspace.root);
  if (!repository?.commitOf('HEAD'))
    throw new Failure('no-repository', 'Missing records are taken from git, and there is no commit here.');
  const folder = locksFolder(layout.specs);
  return {
    own: { ...layout, tree: repository.everAdded(folder) },
    any: { ...layout, tree: repository.everAddedAnywhere(folder) },
  };
}

/** The approvals that were deleted or unlocked here, and those that a present one follows but that never came along. */
function leftOutOf(present: Ledger, own: Ledger, any: Ledger): Approval[] {
  const all = new Map([...any.approvals, ...present.approvals]);
  const isHere = ({ digest }: Approval): boolean => present.approvals.has(digest);
  const isLocked = ({ exported }: Ledger, { digest }: Approval): boolean =>
    exported.some((one) => one.digest === digest);
  const deleted = [...own.approvals.values()].filter((approval) => {
    if (isHere(approval)) return isLocked(own, approval) && !isLocked(present, approval);
    const isRelated = present.approvals.size === 0 || [...ancestorsOf([approval], all)].some(isHere);
    return isRelated && !own.unsigned.includes(approval);
  });
  const followed = [...ancestorsOf([...present.approvals.values(), ...deleted], all)].filter(
    (one) => !isHere(one),
  );
  return [...new Map([...deleted, ...followed].map((one) => [one.digest, one])).values()];
}

function withFiles(tree: Tree, folder: string, changes: FileChange[]): Tree {
  const added = new Map(changes.map(({ file, content }) => [file, Buffer.from(content ?? '')]));
  const names = [...added.keys()].map((file) => file.slice(folder.length + 1));
  return {
    read: (file) => added.get(file) ?? tree.read(file),
    list: (one) =>
      one === folder ? { files: [...tree.list(one).files, ...names], folders: [] } : tree.list(one),
  };
}

/** The story without the approvals left out, if that is just what its feature file says. No new wording gets in this way. */
function termsInPlace(layout: Layout, ledger: Ledger, leftOut: Approval[], at: string): Terms | undefined {
  const { story, approvals, approved, locked } = ledger;
  if (!approved || ledger.problems.length > 0) return undefined;
  const rest = withoutApprovals(
    approvals,
    leftOut.flatMap(({ digest }) => approvals.get(digest) ?? []),
  );
  const home = findHome(layout, locked ?? approved);
  const found = home && storiesNamedBy(home).includes(story) ? home : undefined;
  if (!rest || rest.retired) {
    const snapshot: Snapshot = { ...approved.snapshot, scenarios: [] };
    return found || approved.retired ? undefined : { ...approved, retired: true, snapshot };
  }
  const snapshot = snapshotOf(rest.snapshot, approved.snapshot, at, layout.gate.pendingTag ?? undefined);
  const terms = { ...rest, conflicts: [], file: found?.file ?? rest.file, snapshot };
  const isInPlace = found ? judgeFile(terms, found, layout.gate).length === 0 : !locked;
  return isInPlace && (approved.retired || !isEmpty(differenceOf(approved.snapshot, snapshot)))
    ? terms
    : undefined;
}

function planOf({ layout, trust }: Gate, past: Past, story: string, at = ''): Plan | undefined {
  const present = readLedger(layout, story, trust);
  const any = readLedger(past.any, story);
  const leftOut = leftOutOf(present, readLedger(past.own, story, trust), any);
  const restored = leftOut
    .flatMap((approval) => [
      approvalChange(layout.specs, approval),
      ...(any.exported.some(({ digest }) => digest === approval.digest)
        ? [lockChange(layout.specs, approval)]
        : []),
    ])
    .filter(({ file }) => !layout.tree.read(file));
  const tree = withFiles(layout.tree, `${locksFolder(layout.specs)}/${story}`, restored);
  const ledger = readLedger({ ...layout, tree }, story, trust);
  const broken = ledger.problems.find(({ kind }) => kind === 'damaged');
  const unfetched = 'This clone has it on no branch. Fetch the branch that it was made on, and try again.';
  if (broken) throw failureFrom(broken.remedy ? { ...broken, fix: unfetched } : broken);
  const { snapshot } = ledger.approved ?? leftOut[0] ?? {};
  if (restored.length === 0 || !snapshot) return undefined;
  const terms = termsInPlace(layout, ledger, leftOut, at);
  const records = restored.map(({ file }) => file);
  const difference = terms ? differenceOf(snapshot, terms.snapshot) : null;
  const fingerprint = sha256(JSON.stringify([records, difference]));
  const { title, language } = snapshot;
  return { story, title, language, records, difference, fingerprint, restored, ledger, terms };
}

function shown({ restored, ledger, terms, ...settlement }: Plan): Settlement {
  return settlement;
}

/** A revert may have deleted the story along with its records. */
function storyMeant(workspace: Workspace, { layout }: Gate, { own }: Past, reference: string): string {
  if (storiesWithRecords(own).includes(reference)) return reference;
  return storiesMeant(workspace, layout, [reference])[0] ?? reference;
}

export function settlements(workspace: Workspace, reference?: string): Settlement[] {
  const gate = workspaceGate(workspace);
  const past = pastOf(workspace, gate.layout);
  const hasLost = (story: string): boolean =>
    filesUnder(past.own.tree, `${locksFolder(gate.layout.specs)}/${story}`).some(
      (file) => !gate.layout.tree.read(file),
    );
  const stories =
    reference === undefined
      ? storiesWithRecords(past.own).filter(hasLost)
      : [storyMeant(workspace, gate, past, reference)];
  return stories.flatMap((story) => planOf(gate, past, story) ?? []).map(shown);
}

/** Records only accumulate, so what git left out comes back, and an amendment of its own says that it no longer holds. */
export async function settle(
  session: Session,
  request: Credentials & { story: string; reason?: string; fingerprint?: string },
): Promise<{ settlement: Settlement | null; problems: number }> {
  const { workspace } = session;
  const outcome = { story: request.story, settlement: null as Settlement | null };
  await workspace.transact(async () => {
    const gate = workspaceGate(workspace);
    const past = pastOf(workspace, gate.layout);
    const stamp = session.stamp(request.as);
    outcome.story = storyMeant(workspace, gate, past, request.story);
    const plan = planOf(gate, past, outcome.story, stamp.at);
    if (!plan) return [];
    if (request.fingerprint !== undefined && request.fingerprint !== plan.fingerprint)
      throw new Failure(
        'changed-meanwhile',
        'The story changed while you were reviewing it. Look at it again.',
      );
    outcome.settlement = shown(plan);
    const { ledger, terms, restored } = plan;
    const sign = await signerFor(session.host, gate.trust, request.passphrase);
    if (!terms) return restored;
    const approval = sign<ApprovalBody>({
      kind: terms.retired ? 'retirement' : 'amendment',
      ...stamp,
      reason: request.reason ?? 'An earlier approval was reverted, or left out of a cherry-pick',
      ...following(ledger, terms.snapshot),
      file: terms.file,
      retired: terms.retired,
      snapshot: terms.snapshot,
    });
    const next = withApproval(ledger, approval);
    const locks =
      ledger.locked && next.approved ? companionChanges(workspace, next, next.approved, terms.file) : [];
    return [...restored, approvalChange(gate.layout.specs, approval), ...locks];
  });
  const problems = verify(workspace.root).problems.filter(({ story }) => story === outcome.story).length;
  return { settlement: outcome.settlement, problems };
}

import type { Approval } from '../../shared/lock/approval';
import type { Problem } from '../../shared/lock/problem';
import { plural } from '../../shared/text/plural';
import { readFeatureFile } from './feature-file';
import { findHome, type Survey } from './judge-features';
import { pendingAgain } from './judge-file';
import { locksFolder } from './layout';
import {
  approvalFile,
  lockFile,
  readLedger,
  readLedgers,
  settling,
  unsignedApproval,
  type Ledger,
} from './ledger';
import type { Repository } from './repository';
import { changedSettings, openGate, settingsProblem, type Gate } from './state';
import type { Tree } from './tree';
import { backerOf, decisionFile, signerOf, unsignedDecision, type Decision } from './trust';

export interface Records extends Gate {
  ledgers: Map<string, Ledger>;
}

export function readRecords(tree: Tree): Records {
  const gate = openGate(tree);
  return { ...gate, ledgers: readLedgers(gate.layout, gate.trust) };
}

function takenAway(file: string, story: string | null, message: string): Problem {
  const advice = story
    ? settling(story, 'a revert')
    : { fix: 'Bring it back from git. An approver undoes a decision by making another.' };
  return { kind: 'rolled-back', file, line: null, story, scenario: null, message, ...advice };
}

/** Records only ever accumulate: each that was sound in `earlier` must still be there. */
export function lostRecords(earlier: Records, now: Records): Problem[] {
  const { specs } = earlier.layout;
  const approvals = [...earlier.ledgers.values()].flatMap(({ story, approvals: had, exported, unsigned }) => {
    const ledger = now.ledgers.get(story);
    return [...had.values()].flatMap((approval) => {
      const { digest, kind, by, snapshot } = approval;
      const what = `${kind} of “${snapshot.title}” by ${by}`;
      const file = approvalFile(specs, approval);
      if (unsigned.includes(approval) || ledger?.problems.some((problem) => problem.file === file)) return [];
      if (!ledger?.approvals.has(digest)) return takenAway(file, story, `The ${what} is deleted.`);
      const isUnlocked = exported.includes(approval) && !ledger.exported.some((one) => one.digest === digest);
      return isUnlocked
        ? takenAway(lockFile(specs, approval), story, `The lock on the ${what} is deleted.`)
        : [];
    });
  });
  const kept = new Set(now.trust.decisions.map(({ digest }) => digest));
  const decisions = earlier.trust.decisions
    .filter(({ digest }) => !kept.has(digest))
    .map((one) =>
      takenAway(decisionFile(earlier.layout, one), null, `A decision that ${one.by} signed is gone.`),
    );
  return [...approvals, ...decisions];
}

/** Pending tags that `earlier` had done without. */
export function returnedPendingTags(earlier: Gate, now: Records, { pending, homes }: Survey): Problem[] {
  earlier.layout.tree.expect?.([...pending.keys()].flatMap((story) => homes.get(story) ?? []));
  return [...pending.keys()].flatMap((story) => {
    const locked = now.ledgers.get(story)?.locked;
    const found = readFeatureFile(now.layout.tree, homes.get(story) ?? '');
    const lockedThen = readLedger(earlier.layout, story).locked;
    const foundThen = lockedThen && findHome(earlier.layout, lockedThen);
    if (!locked || !found || !foundThen) return [];
    return pendingAgain({ locked, found }, { locked: lockedThen, found: foundThen }, now.layout.gate);
  });
}

export function newDecisions(now: Gate, known: Gate[]): Decision[] {
  const digests = new Set(known.flatMap(({ trust }) => trust.decisions.map(({ digest }) => digest)));
  return now.trust.decisions.filter(({ digest }) => !digests.has(digest));
}

function newApprovals(now: Records, known: Records[]): Approval[] {
  return [...now.ledgers.values()].flatMap(({ story, approvals }) =>
    [...approvals.values()].filter(
      ({ digest }) => !known.some(({ ledgers }) => ledgers.get(story)?.approvals.has(digest)),
    ),
  );
}

/** A list of approvers that begins afresh, though there was one. Anybody can make such a list. */
export function freshStarts(now: Gate, known: Gate[]): Problem[] {
  if (!known.some(({ trust }) => trust.signed)) return [];
  return newDecisions(now, known)
    .filter(({ root }) => root === null)
    .map((decision) => ({
      ...unsignedDecision(now.layout, decision, 'any of the approvers so far'),
      fix: 'Delete it. If every key really is lost, a maintainer lets this one change past the gate by hand.',
    }));
}

/** What a branch adds must bear the signature of somebody who is an approver at the base. */
export function unsignedSince(base: Records, forks: Records[], now: Records, ref: string): Problem[] {
  const who = `anybody who is an approver at ${ref}`;
  const decisions = newDecisions(now, [base, ...forks]);
  const sound = decisions.filter((one) => one.root === base.trust.root && signerOf(base.trust, one));
  const vouched = new Set(sound.flatMap(({ vouches = [] }) => vouches));
  for (const { digest, vouches = [] } of decisions)
    if (vouched.has(digest)) for (const one of vouches) vouched.add(one);
  const isSettled = (fork: Records): boolean =>
    changedSettings(fork.layout.stated, now.layout.stated).length === 0;
  // A branch from before the first key has no signed settings of its own to be held to.
  const loosened = now.trust.signed || [base, ...forks].some(isSettled) ? [] : forks.slice(0, 1);
  return [
    ...freshStarts(now, [base, ...forks]),
    ...decisions
      .filter((one) => one.root && !sound.includes(one) && !vouched.has(one.digest))
      .map((one) => unsignedDecision(now.layout, one, who)),
    ...newApprovals(now, [base, ...forks])
      .filter((approval) => !backerOf(base.trust, approval) && !vouched.has(approval.digest))
      .map((approval) => unsignedApproval(now.layout, base.trust, approval, ref)),
    ...loosened.flatMap((fork) => settingsProblem(now.layout, fork.layout.stated)),
  ];
}

/** Where the base has no approver, nothing can be required; a reviewer is told what to look at. */
export function takenOnTrust(base: Records, forks: Records[], now: Records, ref: string): string[] {
  const approvals = newApprovals(now, [base, ...forks]);
  const stories = [...new Set(approvals.map(({ snapshot }) => `“${snapshot.title}”`))];
  const named = stories.length > 5 ? plural(stories.length, 'story', 'stories') : stories.join(', ');
  const changes = [
    ...(approvals.length > 0 ? [`${plural(approvals.length, 'new approval')} of ${named}`] : []),
    ...newDecisions(now, [base]).flatMap(({ adds }) => (adds ? `the new approver “${adds.name}”` : [])),
    ...changedSettings((forks[0] ?? base).layout.stated, now.layout.stated).map(
      (name) => `the setting ${name}`,
    ),
  ];
  return changes.length > 0
    ? [`${ref} has no approver, so review these by hand: ${changes.join('; ')}.`]
    : [];
}

/** An approval that came and went on the branch leaves no trace at either end. */
export function droppedOnTheWay(repository: Repository, base: string, now: Records): string[] {
  const folder = repository.prefix + locksFolder(now.layout.specs);
  const deleted = repository.entries([
    'log',
    '-z',
    '--format=',
    '--name-only',
    '--no-renames',
    '--diff-filter=D',
    `${base}..HEAD`,
    '--',
    folder,
  ]);
  const files = [...new Set(deleted.map((file) => file.trim().slice(repository.prefix.length)))];
  return files
    .filter((file) => !now.layout.tree.read(file))
    .map((file) => `This branch had the record ${file} and deleted it.`);
}

/** A branch from before a file was locked could edit it freely, and git would merge the edit in. */
export function editedBeforeLock(base: Records, now: Records, changed: Set<string>, ref: string): Problem[] {
  return [...base.ledgers.values()].flatMap(({ story, locked }): Problem | [] => {
    if (!locked || locked.retired || !changed.has(locked.file) || now.ledgers.get(story)?.locked) return [];
    return {
      kind: 'changed',
      file: locked.file,
      line: null,
      story,
      scenario: null,
      message: `This branch changes a file that has been locked on ${ref} meanwhile.`,
      fix: `Merge ${ref} into the branch, so that the change can be judged.`,
    };
  });
}

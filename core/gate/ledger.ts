import { isFeatureName } from '../../shared/gherkin/feature-name';
import { RECORD_FORMAT, type Approval, type ApprovalBody, type Approved } from '../../shared/lock/approval';
import { mergeApprovals } from '../../shared/lock/merge-approvals';
import type { Problem } from '../../shared/lock/problem';
import { isObject, locksFolder, staysInside, type Layout } from './layout';
import { damaged, hasTexts, readJson, readSealed, shortId } from './record';
import { filesUnder } from './tree';
import { backerOf, formerSignerOf, type Trust } from './trust';

const APPROVAL = '.approval.json';
const LOCK = '.lock.json';
const LISTS = ['tags', 'dependsOn', 'tables', 'invariants', 'outOfScope', 'setupNotes'];

/** One story's approvals, and the locks that say which of them were exported. */
export interface Ledger {
  story: string;
  /** The intact ones, by digest. */
  approvals: Map<string, Approval>;
  /** Those among them that no approver stands behind. They count for nothing below. */
  unsigned: Approval[];
  exported: Approval[];
  /** What is approved, exported or not. */
  approved?: Approved;
  /** What the feature file is held to. */
  locked?: Approved;
  problems: Problem[];
}

export function approvalFile(specs: string, { story, digest }: Approval): string {
  return `${locksFolder(specs)}/${story}/${shortId(digest)}${APPROVAL}`;
}

export function lockFile(specs: string, { story, digest }: Approval): string {
  return `${locksFolder(specs)}/${story}/${shortId(digest)}${LOCK}`;
}

export function lockOf({ story, digest }: Approval): object {
  return { format: RECORD_FORMAT, story, approval: digest };
}

function isListWith(list: unknown, ...names: string[]): boolean {
  return Array.isArray(list) && list.every((entry) => hasTexts(entry, ...names));
}

function isWhole(body: Record<string, unknown>): boolean {
  const { snapshot, parents, file } = body;
  return (
    hasTexts(body, 'story', 'kind', 'by', 'at', 'encoding') &&
    typeof file === 'string' &&
    staysInside(file) &&
    isFeatureName(file) &&
    Array.isArray(parents) &&
    hasTexts(snapshot, 'title', 'language') &&
    isObject(snapshot.clause) &&
    isObject(snapshot.frame) &&
    isListWith(snapshot.frame.rules, 'claim') &&
    isListWith(snapshot.claims, 'id', 'text') &&
    isListWith(snapshot.deferred, 'text', 'reason') &&
    isListWith(snapshot.scenarios, 'id', 'name', 'gherkin', 'hash') &&
    LISTS.every((name) => Array.isArray(snapshot[name]))
  );
}

/** The advice for a record that git's ordinary work, named by `cause`, may have taken away. */
export function settling(story: string, cause: string): Pick<Problem, 'fix' | 'remedy'> {
  const fix = `If ${cause} did that on purpose, ask an approver to run “amigos key settle ${story}”. Otherwise bring it back from git.`;
  return { fix, remedy: 'settle' };
}

/** `base` names the ref whose approvers these are. */
export function unsignedApproval(layout: Layout, trust: Trust, approval: Approval, base?: string): Problem {
  const { story, kind, by, snapshot } = approval;
  const former = formerSignerOf(trust, approval);
  const lack = former
    ? `is signed by ${former}, who was removed as an approver${base ? ` on ${base}` : ''} meanwhile`
    : `in the name of ${by} is not signed by ${base ? `anybody who is an approver at ${base}` : 'an approver'}`;
  const action = `an approver to review it and run “amigos key sign ${story}”`;
  const lead = !former
    ? 'Delete it and its lock, or ask'
    : base
      ? `Merge ${base} into the branch, then ask`
      : 'Ask';
  return {
    kind: 'unsigned',
    file: approvalFile(layout.specs, approval),
    line: 1,
    story,
    scenario: null,
    message: `The ${kind} of “${snapshot.title}” ${lack}.`,
    fix: `${lead} ${action}.`,
    remedy: 'sign',
  };
}

/** Without `trust`, signatures are not looked at. */
export function readLedger(layout: Layout, story: string, trust?: Trust): Ledger {
  const folder = `${locksFolder(layout.specs)}/${story}`;
  const files = layout.tree.list(folder).files.map((name) => `${folder}/${name}`);
  const approvals = new Map<string, Approval>();
  const problems: Problem[] = [];
  for (const file of files.filter((name) => name.endsWith(APPROVAL))) {
    const { value, problem } = readSealed<ApprovalBody>(layout.tree, file, story, isWhole);
    if (problem) problems.push(problem);
    else if (value.story === story) approvals.set(value.digest, value);
    else problems.push(damaged(file, 'This approval belongs to another story.', story));
  }
  const isExplained = problems.length > 0;
  const intact = [...approvals.values()];
  for (const approval of intact) {
    const lost = approval.parents.find((digest) => !approvals.has(digest));
    if (lost === undefined || isExplained) continue;
    const file = approvalFile(layout.specs, { ...approval, digest: String(lost) });
    const problem = damaged(file, 'This approval is missing, and a later one follows it.', story);
    problems.push({ ...problem, ...settling(story, 'a cherry-pick or a revert') });
  }
  const exported: Approval[] = [];
  for (const file of files.filter((name) => name.endsWith(LOCK))) {
    const { value, problem } = readJson(layout.tree, file, story);
    const approval = approvals.get(String(value?.approval));
    if (problem) problems.push(problem);
    else if (approval && value.story === story && file === lockFile(layout.specs, approval))
      exported.push(approval);
    else if (!isExplained) problems.push(damaged(file, 'This lock points to no approval.', story));
  }
  const unsigned = trust?.signed ? intact.filter((approval) => !backerOf(trust, approval)) : [];
  if (trust) problems.push(...unsigned.map((approval) => unsignedApproval(layout, trust, approval)));
  const together = (some: Approval[]): Approved | undefined =>
    mergeApprovals(
      some.filter((approval) => !unsigned.includes(approval)),
      approvals,
    );
  return {
    story,
    approvals,
    unsigned,
    exported,
    approved: together(intact),
    locked: together(exported),
    problems,
  };
}

export function hasRecords({ approvals, problems }: Ledger): boolean {
  return approvals.size + problems.length > 0;
}

/** Whether the newest approvals are those that the feature file is held to. */
export function isExported({ approved, exported }: Ledger): boolean {
  return approved?.heads.every((head) => exported.includes(head)) ?? false;
}

export function storiesWithRecords({ tree, specs }: Layout): string[] {
  return tree.list(locksFolder(specs)).folders;
}

export function readLedgers(layout: Layout, trust?: Trust): Map<string, Ledger> {
  layout.tree.expect?.(filesUnder(layout.tree, locksFolder(layout.specs)));
  const ledgers = storiesWithRecords(layout).map((story) => readLedger(layout, story, trust));
  return new Map(ledgers.filter(hasRecords).map((ledger) => [ledger.story, ledger]));
}

import type { Seal } from '../../shared/lock/approval';
import type { Problem } from '../../shared/lock/problem';
import { approversFolder, isObject, type Layout, type StatedSettings } from './layout';
import { hasTexts, readSealed, shortId } from './record';
import { hasValidSignature, isPublicKey } from './signature';

/** One signed decision about who approves, or about what they vouch for. */
export interface DecisionBody {
  /** The digest of the decision that began this list of approvers; null in that one. */
  root: string | null;
  /** Decisions apply in this order. */
  sequence: number;
  by: string;
  at: string;
  /** The earlier lists that a new one ends. */
  replaces?: string[];
  adds?: { name: string; publicKey: string };
  removes?: string;
  /** The digests of approvals, and of overtaken decisions, that count as signed. */
  vouches?: string[];
  settings?: StatedSettings;
  /** Where the workspace stands after a move: its root, and its specs folder, both from the repository's top. */
  place?: { root: string; specs: string };
  /** The workspace may be deleted, as long as it has no approvals but these. */
  ends?: string[];
}
export type Decision = DecisionBody & Seal;

export interface Trust {
  /** Approvals must be signed. True even where the list is damaged, so that damage opens nothing. */
  signed: boolean;
  root?: string;
  /** The digests of every decision that began a list, in force or not. */
  roots: string[];
  /** By public key. */
  approvers: Map<string, { name: string; addedBy: string; at: string }>;
  /** The names of those who were removed, by public key. */
  former: Map<string, string>;
  /** Decisions that met their signer's removal in a merge, by digest. They apply once an approver vouches for them. */
  overtaken: Map<string, Decision>;
  /** Who vouched, by an approval's digest. */
  vouched: Map<string, string>;
  settings?: StatedSettings;
  /** Every intact decision that is in force or belongs to a replaced list. */
  decisions: Decision[];
  problems: Problem[];
}

export function isDecision(body: Record<string, unknown>): boolean {
  const { root, sequence, adds, vouches = [], replaces = [], ends = [], settings, place } = body;
  return (
    hasTexts(body, 'by', 'at') &&
    (root === null ? adds !== undefined : typeof root === 'string') &&
    Number.isInteger(sequence) &&
    (adds === undefined || (hasTexts(adds, 'name') && isPublicKey(adds.publicKey))) &&
    (settings === undefined || (hasTexts(settings, 'features') && isObject(settings.gate))) &&
    (place === undefined || hasTexts(place, 'root', 'specs')) &&
    [vouches, replaces, ends].every(Array.isArray)
  );
}

export function decisionFile({ specs }: Layout, { digest }: Seal): string {
  return `${approversFolder(specs)}/${shortId(digest)}.json`;
}

export function describeDecision({ adds, removes, settings, place, ends }: Decision): string {
  if (adds) return `makes “${adds.name}” an approver`;
  if (removes) return 'removes an approver';
  if (settings) return 'changes the gate’s settings';
  if (place) return 'moves the workspace';
  return ends ? 'ends the workspace' : 'vouches for approvals';
}

export function unsignedDecision(layout: Layout, decision: Decision, who = 'an approver'): Problem {
  return {
    kind: 'unsigned',
    file: decisionFile(layout, decision),
    line: 1,
    story: null,
    scenario: null,
    message: `This record ${describeDecision(decision)}, and is not signed by ${who}.`,
    fix: 'Delete it, and ask an approver to make the change with “amigos key”.',
  };
}

/** The name of the approver whose signature a record bears. */
export function signerOf(trust: Trust, record: Seal): string | undefined {
  const approver = trust.approvers.get(record.signature?.key ?? '');
  return approver && trust.root && hasValidSignature(record, trust.root) ? approver.name : undefined;
}

/** The name of the removed approver whose signature a record bears. */
export function formerSignerOf(trust: Trust, record: Seal): string | undefined {
  const name = trust.former.get(record.signature?.key ?? '');
  return trust.root && name && hasValidSignature(record, trust.root) ? name : undefined;
}

function overtakenDecision(layout: Layout, trust: Trust, decision: Decision): Problem {
  const { adds, removes, vouches, settings, place } = decision;
  const content = {
    adds,
    removes: removes && (trust.approvers.get(removes)?.name ?? removes),
    vouches,
    settings,
    place,
  };
  return {
    ...unsignedDecision(layout, decision),
    message: `This record ${describeDecision(decision)}, and is signed by ${formerSignerOf(trust, decision)}, who was removed as an approver meanwhile.`,
    fix: `Ask an approver to review it and run “amigos key sign --record ${shortId(decision.digest)}”.`,
    after: JSON.stringify(content, null, 2),
    remedy: 'sign-record',
  };
}

/** The name of the approver who stands behind an approval. */
export function backerOf(trust: Trust, approval: Seal): string | undefined {
  return signerOf(trust, approval) ?? trust.vouched.get(approval.digest);
}

function apply(trust: Trust, decision: Decision, signer: string): void {
  const { adds, removes, vouches = [], settings, at } = decision;
  for (const digest of vouches) {
    const overtaken = trust.overtaken.get(digest);
    if (overtaken && trust.overtaken.delete(digest)) apply(trust, overtaken, signer);
  }
  if (adds) trust.approvers.set(adds.publicKey, { name: adds.name, addedBy: signer, at });
  const leaving = removes && trust.approvers.get(removes);
  if (leaving) trust.former.set(removes, leaving.name);
  if (removes) trust.approvers.delete(removes);
  for (const digest of vouches) trust.vouched.set(digest, signer);
  trust.settings = settings ?? trust.settings;
  trust.decisions.push(decision);
}

function inOrder(one: Decision, other: Decision): number {
  return one.sequence - other.sequence || (one.at + one.digest < other.at + other.digest ? -1 : 1);
}

/** Replays the decisions. Each needs the signature of somebody who was an approver by then. */
export function readTrust(layout: Layout): Trust {
  const folder = approversFolder(layout.specs);
  const names = layout.tree.list(folder).files.filter((name) => name.endsWith('.json'));
  const files = names.map((name) => `${folder}/${name}`);
  layout.tree.expect?.(files);
  const read = files.map((file) => readSealed<DecisionBody>(layout.tree, file, null, isDecision));
  const problems = read.flatMap(({ problem }) => problem ?? []);
  const trust: Trust = {
    signed: files.length > 0,
    roots: [],
    approvers: new Map(),
    former: new Map(),
    overtaken: new Map(),
    vouched: new Map(),
    decisions: [],
    problems,
  };

  const decisions = read.flatMap(({ value }) => value ?? []).sort(inOrder);
  const roots = decisions.filter(
    (one) =>
      one.root === null && one.signature?.key === one.adds?.publicKey && hasValidSignature(one, one.digest),
  );
  const replaced = new Set(roots.flatMap(({ replaces = [] }) => replaces));
  const root = roots.find(({ digest }) => !replaced.has(digest));
  trust.root = root?.digest;
  trust.roots = roots.map(({ digest }) => digest);
  if (root?.adds) apply(trust, root, root.adds.name);
  for (const decision of decisions) {
    if (decision === root) continue;
    const signer = decision.root === trust.root ? signerOf(trust, decision) : undefined;
    if (signer) apply(trust, decision, signer);
    else if (replaced.has(decision.root ?? decision.digest)) trust.decisions.push(decision);
    else if (decision.root === trust.root && formerSignerOf(trust, decision))
      trust.overtaken.set(decision.digest, decision);
    else problems.push(unsignedDecision(layout, decision));
  }
  problems.push(...[...trust.overtaken.values()].map((one) => overtakenDecision(layout, trust, one)));
  return trust;
}

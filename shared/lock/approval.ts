import type { Frame } from '../story/adoption';
import type { Closing } from '../story/question';
import type { Clause } from '../story/read-clause';
import type { TableContent } from '../story/table';
import type { Encoding } from '../text/decode-text';
import type { ApprovalSummary, Deferral } from './views';

export const RECORD_FORMAT = 1;

export interface Line {
  id: string;
  text: string;
}

export interface WrittenScenario {
  id: string;
  claim?: string;
  gherkin: string;
  /** The step at which the old product should fail. It is approved, though not hashed. */
  failsAt?: string;
}

export interface ApprovedScenario extends WrittenScenario {
  name: string;
  hash: string;
  /** The hash that it had before this wording was approved. */
  replaces: string | null;
  /** When this wording was approved. */
  at: string;
  /** The pending tag that it may carry. */
  pending?: string;
}

export interface DeferredItem extends Deferral {
  id: string;
  /** The approval deferred it, and it is still open in the story. */
  open?: true;
}

export interface ApprovedDecision extends Line {
  kind: Closing;
  /** The answer, or the reason for having none. */
  answer: string;
  by: string;
  at: string;
  /** The source whose word it is, where no person gave it. */
  cited?: { file: string; line: number; quote: string };
  /** A claim or the value clause says the same, so the description leaves it out. */
  reworded?: true;
  /** It was made in format 1. */
  inherited?: true;
}

/** What is approved of a story. */
export interface Snapshot<Scenario extends WrittenScenario = ApprovedScenario> {
  title: string;
  language: string;
  adopted: boolean;
  /** Without the leading @. */
  tags: string[];
  dependsOn: string[];
  clause: Clause;
  /** Its description is all that `featureProse` gives but the deferrals, for gate scripts that know no `opening`. */
  frame: Frame;
  /** The value clause, or an adopted file's own description. */
  opening?: string;
  /** Missing in an approval by version 0.1.0, whose file stays as that version wrote it. */
  decisions?: ApprovedDecision[];
  /** The columns that no scenario shows. */
  cases?: Line[];
  claims: Line[];
  scenarios: Scenario[];
  tables: (TableContent & { id: string })[];
  invariants: Line[];
  outOfScope: Line[];
  setupNotes: Line[];
  deferred: DeferredItem[];
}

/** A snapshot whose scenarios need no hashes yet. */
export type Wording = Snapshot<WrittenScenario>;

/** What the gate holds a feature file to. */
export interface Terms {
  story: string;
  file: string;
  encoding: Encoding;
  /** It was adopted with other padding than blanks and tabs, and may stay so. */
  oddSpaces?: true;
  retired: boolean;
  snapshot: Snapshot;
}

export interface ApprovalBody extends Terms {
  kind: ApprovalSummary['kind'];
  /** The digests of the approvals that it follows: several where branches met. */
  parents: string[];
  by: string;
  at: string;
  reason: string | null;
  /** The scenarios that it retires. */
  withdraws: { id: string; hash: string }[];
}

/** What makes a record tamper-evident. */
export interface Seal {
  format: number;
  /** SHA-256 of everything but itself and the signature. */
  digest: string;
  signature?: { key: string; value: string };
}

export type Approval = ApprovalBody & Seal;

/** A story's approvals taken together. */
export interface Approved extends Terms {
  /** The approvals that no other follows, oldest first. */
  heads: Approval[];
  latest: Approval;
  /** The scenarios that two heads settle differently. */
  conflicts: string[];
}

import type { Finding } from '../checks/finding';
import type { FailureData } from '../contract/failure';
import type { Blocker, Caveat } from '../story/blocker';
import type { WrittenScenario } from './approval';
import type { LockState } from './lock-state';
import type { Problem } from './problem';
import type { GateSettings } from './settings';

export interface ScenarioChange {
  id: string;
  name: string;
  change: 'added' | 'changed' | 'retired';
  /** In plain words, a sentence for each difference. */
  summary: string[];
  /** Gherkin. */
  before: string | null;
  after: string | null;
}

/** How a story differs from its previous approval. */
export interface Difference {
  scenarios: ScenarioChange[];
  /** Everything else (clause, claims, tables, exclusions), a sentence each. */
  other: string[];
}

export interface Deferral {
  text: string;
  reason: string;
}

export interface ApprovalSummary {
  id: string;
  kind: 'approval' | 'adoption' | 'amendment' | 'retirement';
  by: string;
  at: string;
  reason: string | null;
  /** The approver whose key vouches for it. */
  signedBy: string | null;
  exported: boolean;
}

export interface HistoryEntry extends ApprovalSummary {
  difference: Difference;
}

/**
 * What this user needs in order to approve. `unsigned`: nothing, for there are no approvers. `ready`: nothing, the key is at hand.
 * `passphrase`: their key's passphrase. `not-approver`: an approver must list their key first.
 */
export type Signing = 'unsigned' | 'ready' | 'passphrase' | 'not-approver';

/** Everything that a story's approval screen shows. */
export interface LockReview {
  story: string;
  state: LockState;
  /** Where it is, or would be, exported. */
  file: string;
  approval: ApprovalSummary | null;
  /** The approved scenarios. `pending` ones still carry the pending tag. */
  scenarios: (WrittenScenario & { name: string; hash: string; pending: boolean })[];
  /** The names of those that the working story has lost, as in a merge. Restoring puts them back. */
  lost: string[];
  deferred: Deferral[];
  /** What approving now would approve. Null when there is nothing new. */
  difference: Difference | null;
  needsReason: boolean;
  /** The amendment changes and withdraws nothing that was approved. */
  onlyAdds: boolean;
  /** How many proposals nobody has accepted or rejected. An approval leaves them out. */
  proposals: number;
  /** What does not block the approval, and whoever approves should know of. */
  caveats: Caveat[];
  /** These must be settled first. */
  blockers: Blocker[];
  /** These must be settled, or deferred with `deferOpen`. Items that an earlier approval deferred are left out. */
  deferrable: Blocker[];
  /** Where the feature file or the approvals fail the gate. */
  problems: Problem[];
  /** The problems that neither the pending amendment nor an approval that waits for export covers. */
  uncovered: Problem[];
  /** Changes to the file's title, description or rules that the gate lets pass, and no amendment covers. */
  reworded: Problem[];
  signing: Signing;
  /** The tag that new and changed scenarios would be exported with. */
  pendingTag: string | null;
  /** Pass it to `lock.approve`, so that only what was shown is approved. */
  fingerprint: string;
}

export interface ExportedFile {
  story: string;
  file: string;
  /** Null where the file does not exist. */
  before: string | null;
  after: string | null;
  /** A unified diff, without file headers. */
  diff: string;
}

export interface ExportPlan {
  /** Only the files that would change. */
  files: ExportedFile[];
  /** The stories that the export would lock. */
  locks: string[];
  /** From gherkin-lint. */
  findings: Finding[];
  /** Why a story cannot be exported: drift, a foreign file in the way, a conflict or a lint error. */
  refusals: (FailureData & { story: string })[];
}

export interface Amended {
  id: string;
  title: string;
  /** The story's pending amendment. */
  difference: Difference;
  /** Whether any of the file's changes is part of it. */
  taken: boolean;
  /** The changes that a story cannot hold. */
  left: Problem[];
}

export interface Restored {
  files: string[];
  /** Approved scenarios that are still rejected in their story, so that its next approval would retire them. */
  retiring: { story: string; name: string }[];
}

/** The scenarios whose doc strings have other spacing than was approved. */
export interface Respaced {
  stories: { id: string; title: string; file: string; scenarios: ScenarioChange[] }[];
  /** Pass it to `lock.approveSpacing`, so that only what was shown is approved. */
  fingerprint: string;
}

export interface Adoptable {
  /** Those in the features folder. */
  files: string[];
  /** Those elsewhere in the workspace. */
  suites: { folder: string; files: string[] }[];
  features: string;
  /** Whether the features folder holds any feature file. */
  featuresInUse: boolean;
}

export interface Adopted {
  /** The feature files that were locked now. */
  files: string[];
  stories: { id: string; title: string; file: string; scenarios: number }[];
  /** Locked before, and intact. */
  unchanged: string[];
  skipped: { file: string; reason: string }[];
  /** Files that could not be read as Gherkin. They are untouched. */
  failures: FailureData[];
  /** Drift in files that were locked before. */
  problems: Problem[];
}

export interface Approver {
  /** The key's short fingerprint. */
  id: string;
  name: string;
  publicKey: string;
  addedBy: string;
  at: string;
  mine: boolean;
}

export interface KeyRing {
  approvers: Approver[];
  /** This user's key. To become an approver, they hand `publicKey` to someone who is one. */
  mine: { id: string; publicKey: string; protection: 'keyring' | 'passphrase'; approver: boolean } | null;
  /** How a new key would be kept on this host. */
  newKeyProtection: 'keyring' | 'passphrase';
  signing: Signing;
}

export interface LockSettings {
  /** The features folder. */
  features: string;
  gate: GateSettings;
  /** False exports without `Rule:`. */
  rules: boolean;
}

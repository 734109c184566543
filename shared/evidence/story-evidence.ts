import type { FailureData } from '../contract/failure';
import type { GuardMark } from './guard-mark';
import type { Note } from './note';
import type { Proof } from './proof';

export const FACT_TITLES = {
  intact: 'Text intact',
  approved: 'Approved',
  passing: 'Passing',
  redBefore: 'Red before',
  sensitive: 'Sensitive to its values',
  reviewed: 'Independently reviewed',
} as const;
export type FactName = keyof typeof FACT_TITLES;
export const FACT_NAMES = Object.keys(FACT_TITLES) as FactName[];

/** One thing that is known, or not, about a scenario or a claim. */
export interface Fact {
  /** `unclear` was measured without a yes or a no. `stale` was measured on other text or other code. */
  state: 'yes' | 'no' | 'unclear' | 'stale' | 'not-measured';
  /** A word or two. */
  label: string;
  /** A sentence. */
  detail: string;
  /** The telling lines of a failure. */
  output?: string[];
  /** Particulars, such as each changed value that went unnoticed. */
  points?: string[];
}
export type Facts = Record<FactName, Fact>;

export interface ScenarioEvidence {
  id: string;
  name: string;
  gherkin: string;
  facts: Facts;
  /** The newest run of this text failed, so it awaits or has a conclusion. */
  failing: boolean;
  conclusion: Note | null;
  guard: GuardMark | null;
}

export interface ClaimEvidence {
  /** Null for a scenario that stands under no claim, whose name is then the text. */
  id: string | null;
  text: string;
  /** The weakest of its scenarios'. */
  facts: Facts;
  scenarios: ScenarioEvidence[];
}

/** `stale` when the code has changed since. */
export type DatedProof = Proof & { stale: boolean };

export interface StoryEvidence {
  story: string;
  title: string;
  /** False until the story is approved and its feature file exported. */
  exported: boolean;
  claims: ClaimEvidence[];
  /** What the facts rest on, newest first, without the other stories' results. */
  proofs: DatedProof[];
  unreadable: FailureData[];
}

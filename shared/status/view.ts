import type { Finding } from '../checks/finding';
import type { FailureData } from '../contract/failure';
import type { LockState } from '../lock/lock-state';
import type { Fates } from '../story/amendments';
import type { Blocker } from '../story/blocker';
import type { ImportNews } from '../story/imported';
import type { Clause } from '../story/read-clause';
import type { Story } from '../story/story';
import type { OpenPoints, Status } from './open-points';

/** A story with everything that is derived from it. */
export interface StoryView extends OpenPoints {
  story: Story;
  file: string;
  title: string;
  clause: Clause;
  status: Status;
  findings: Finding[];
  lock: LockState;
  importNews?: ImportNews;
  /** What became of the amendments that it proposed to other stories. */
  amendments?: Fates;
}

/** A story's row in the backlog. */
export interface StorySummary {
  id: string;
  title: string;
  created: string;
  status: Status;
  archived: boolean;
  tags: string[];
  dependsOn: string[];
  scenarios: number;
  proposals: number;
  blockers: number;
  /** How many of them are stale items. */
  stale: number;
  firstBlocker: string | null;
  waitsFor: Blocker['waitsFor'][];
  /** How many of them are questions, those that a table asks included, and the first of these. */
  questions?: { count: number; first: Blocker };
  firstStale?: Blocker;
  imported?: true;
  importNews?: ImportNews['kind'];
  /** The draft, what was decided and the scenario names, in lower case, for search. */
  words: string;
}

export interface StoryList {
  stories: StorySummary[];
  /** Files that could not be opened. They stay on disk as they are. */
  unreadable: FailureData[];
}

/** Where a story could be filed, going by the locked features that are like it. */
export interface Placing {
  /** The features folder. */
  features: string;
  /** Its feature file, once it is approved. */
  file: string | null;
  /** `like` is the title of the feature that has it. */
  folders: { name: string; like: string }[];
  tags: { name: string; like: string }[];
}

import type { Finding } from '../checks/finding';
import type { FailureData } from '../contract/failure';
import type { LockState } from '../lock/lock-state';
import type { Clause } from './read-clause';
import type { Blocker, Status } from './readiness';
import type { Story } from './story';

/** A story with everything that is derived from it. */
export interface StoryView {
  story: Story;
  file: string;
  title: string;
  clause: Clause;
  status: Status;
  findings: Finding[];
  blockers: Blocker[];
  lock: LockState;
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
  firstBlocker: string | null;
  waitsFor: Blocker['waitsFor'][];
  /** The draft and the scenario names, in lower case, for search. */
  words: string;
}

export interface StoryList {
  stories: StorySummary[];
  /** Files that could not be opened. They stay on disk as they are. */
  unreadable: FailureData[];
}

import type { FailureData } from '../contract/failure';
import type { Excerpt } from './triage';

/** The hand-off as of now: the committed page, and what changes with the code. */
export interface HandOff {
  story: string;
  featureFile: string;
  /** Markdown. */
  page: string;
  /** The team's runner, or null when none is set. */
  testCommand: string | null;
  steps: { text: string; hasCode: boolean }[];
}

/** What has been decided about some words, best first. */
export interface Found {
  passages: Excerpt[];
  scenarios: { story: string; id: string; file: string; gherkin: string }[];
  unreadable: FailureData[];
}

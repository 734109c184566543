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

export interface FoundPassage extends Excerpt {
  /** The stories that decided against these words of it. Not `certain` where the answer's side is unknown. */
  overruled?: { story: string; title: string; quote: string; certain: boolean }[];
}

/** What has been decided about some words, best first. */
export interface Found {
  passages: FoundPassage[];
  scenarios: { story: string; id: string; file: string; gherkin: string }[];
  unreadable: FailureData[];
}

import type { FailureData } from '../contract/failure';
import { blocks, bullets, inline } from '../markdown/print';
import { describeAnswer, currentAnswers, type Answer, type BriefStatus } from './answer';
import type { Addressee, Brief } from './brief';
import type { BriefFlag } from './flags';
import { printBody } from './print-brief';
import type { Excerpt } from './triage';

/** A brief with everything that is derived from it. */
export interface BriefView {
  brief: Brief;
  file: string;
  storyTitle: string;
  status: BriefStatus;
  waitsFor: Addressee | null;
  /** Oldest first, from every branch, the replaced ones included. */
  answers: Answer[];
  flags: BriefFlag[];
  /** The remote branch that has the brief, or an answer to it, which the checkout lacks. */
  branch: string | null;
  inCheckout: boolean;
  /** The passage that settled it no longer reads as it did. */
  sourceChanged: boolean;
}

export interface Inbox {
  /** Waiting before settled; of the waiting, blocking first and then oldest first. */
  briefs: BriefView[];
  /** Files that could not be read. They stay as they are. */
  unreadable: FailureData[];
}

/** A brief that is still being written. */
export interface Preview {
  /** Null until it has a question and options. */
  brief: Brief | null;
  flags: BriefFlag[];
  passages: Excerpt[];
  /** The model that could draft it, and that will read the passages. */
  model: string | null;
}

export interface Answered {
  view: BriefView;
  /** What it did to the story, a sentence each. */
  effects: string[];
}

const STATUS_NAMES: Record<Exclude<BriefStatus, 'open'>, string> = {
  disagreement: 'Answers disagree',
  answered: 'Answered',
  resolved: 'Settled by a source',
  deferred: 'Deferred',
  withdrawn: 'Withdrawn',
};

export function describeStatus({ status, brief, sourceChanged }: BriefView): string {
  if (sourceChanged) return 'Source changed';
  if (status !== 'open') return STATUS_NAMES[status];
  return brief.to === 'owner' ? 'For the owner' : 'For a developer';
}

/** The whole brief with its answers, for a chat, a ticket or a terminal. */
export function briefAsText({ brief, answers }: BriefView): string {
  const lines = currentAnswers(answers).map((answer) => {
    const { by, at, why, citation } = answer;
    const source = citation && `${citation.file}:${citation.line} says “${citation.quote}”`;
    const parts = [`${describeAnswer(answer)} (${by}, ${at.slice(0, 10)})`, why && `Why: ${why}`, source];
    return inline(parts.filter(Boolean).join(' — '));
  });
  return `${blocks(
    printBody(brief).trimEnd(),
    brief.notes && blocks('## Notes', brief.notes),
    lines.length > 0 && blocks('## Answers', bullets(lines)),
  )}\n`;
}

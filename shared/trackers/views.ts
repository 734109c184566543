import type { Connection } from './connection';
import type { Block } from './markup';

export interface TrackerStatus extends Connection {
  /** Where its token comes from. The token itself never leaves core. */
  token: 'stored' | 'environment' | 'none';
  /** The variable that can hold it. */
  variable: string;
}

export interface Trackers {
  trackers: TrackerStatus[];
  protection: 'keyring' | 'memory';
}

export interface Tested {
  name: string;
  /** Whose the token is. */
  account: string;
}

export interface PullProgress {
  message: string;
}

/** A ticket as its tracker has it now. */
export interface TicketNow {
  key: string;
  title: string;
  url: string;
}

export interface CommentPreview {
  ticket: TicketNow;
  action: 'add' | 'update' | 'none';
  blocks: Block[];
  /** The comment that is there. */
  current?: { author: string; at: string; text: string };
  /** What the person should know before they post. */
  notices: string[];
  /** Updating would overwrite words that somebody wrote in the tracker. */
  overwrites: boolean;
  /** The comment that is there is not simply the user’s own, so a new one may be added beside it. */
  mayBeNew: boolean;
  /** Stands for the text, the ticket and the comment that would be replaced. Posting needs it. */
  digest: string;
}

export interface Posted {
  ticket: TicketNow;
  outcome: 'added' | 'updated' | 'unchanged';
}

/** A comment that followed a brief's. */
export interface TicketReply {
  id: string;
  author: string;
  at: string;
  text: string;
  /** The tracker shows it to only some people, and an answer is committed. */
  restricted: boolean;
  /** What `briefs.answer` records if a person confirms it. */
  answer: { option?: number; text?: string; why: string };
}

export interface Replies {
  ticket: TicketNow;
  /** Missing until the brief is on the ticket. */
  postedAt?: string;
  replies: TicketReply[];
}

const OUTCOMES = {
  added: 'Added a comment to',
  updated: 'Updated the comment on',
  unchanged: 'This comment is already on',
};

export function describePosted({ ticket, outcome }: Posted): string {
  return `${OUTCOMES[outcome]} ${ticket.key}.`;
}

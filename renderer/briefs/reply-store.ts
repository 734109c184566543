import { create } from 'zustand';
import type { AnswerKind } from '../../shared/briefs/answer';

/** An answer that is being written. */
export interface ReplyDraft {
  /** An option's number, or a way of answering without one. */
  choice?: number | AnswerKind;
  text: string;
  why: string;
  /** Set once the user reopens a settled brief: the answers that theirs will replace. */
  replaces?: string[];
}

const BLANK: ReplyDraft = { text: '', why: '' };

// Kept outside the card, so that neither a pull nor a look at the story loses what was typed.
const useReplies = create<Record<string, ReplyDraft | undefined>>(() => ({}));

/** The draft for one brief, and a way to change it; with null, to discard it. */
export function useReply(brief: string): [ReplyDraft, (change: Partial<ReplyDraft> | null) => void] {
  const draft = useReplies((replies) => replies[brief] ?? BLANK);
  return [draft, (change) => useReplies.setState({ [brief]: change ? { ...draft, ...change } : undefined })];
}

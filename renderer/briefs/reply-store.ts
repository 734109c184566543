import { create } from 'zustand';
import type { AnswerKind } from '../../shared/briefs/answer';
import type { BriefView } from '../../shared/briefs/view';
import { useApp } from '../client/app-state';

/** An answer that is being written. */
interface ReplyDraft {
  /** An option's number, or a way of answering without one. */
  choice?: number | AnswerKind;
  text: string;
  why: string;
  /** Set once the user reopens a settled brief: the answers that theirs will replace. */
  replaces?: string[];
}

const BLANK: ReplyDraft = { text: '', why: '' };

interface Kept {
  draft: ReplyDraft;
  /** The brief as it was last seen, and the workspace that it was in. */
  view: BriefView;
  root?: string;
}

// Kept outside the card, so that neither a pull nor a look at the story loses what was typed.
const useReplies = create<Record<string, Kept | undefined>>(() => ({}));

const useRoot = (): string | undefined => useApp(({ state }) => state?.workspace?.root);

/** The draft for one brief, and a way to change it; with null, to discard it. */
export function useReply(view: BriefView): [ReplyDraft, (change: Partial<ReplyDraft> | null) => void] {
  const { id } = view.brief;
  const root = useRoot();
  const draft = useReplies((replies) => replies[id]?.draft ?? BLANK);
  return [
    draft,
    (change) =>
      useReplies.setState({ [id]: change ? { draft: { ...draft, ...change }, view, root } : undefined }),
  ];
}

/** The briefs that went away, as with a deleted branch, while an answer to them was being written. */
export function useGoneBriefs(present: BriefView[] | undefined, story?: string): BriefView[] {
  const root = useRoot();
  return Object.values(useReplies()).flatMap((kept) => {
    if (!kept || !present || kept.root !== root) return [];
    const { brief } = kept.view;
    const isGone = !present.some((view) => view.brief.id === brief.id);
    return isGone && (!story || story === brief.story) ? kept.view : [];
  });
}

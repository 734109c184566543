import type { AnswerKind } from '../../shared/briefs/answer';
import type { BriefView } from '../../shared/briefs/view';
import { useAllKept, useKept } from '../client/kept';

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

interface Unsent {
  draft: ReplyDraft;
  /** The brief as it was last seen. */
  view: BriefView;
}

const KEY = 'answer to brief ';

/** The draft for one brief, and a way to change it; with null, to discard it. */
export function useReply(view: BriefView): [ReplyDraft, (change: Partial<ReplyDraft> | null) => void] {
  const [unsent, setUnsent, discard] = useKept<Unsent | undefined>(KEY + view.brief.id, undefined);
  const draft = unsent?.draft ?? BLANK;
  return [draft, (change) => (change ? setUnsent({ draft: { ...draft, ...change }, view }) : discard())];
}

/** The briefs that went away, as with a deleted branch, while an answer to them was being written. */
export function useGoneBriefs(present: BriefView[] | undefined, story?: string): BriefView[] {
  const isGone = ({ brief }: BriefView): boolean =>
    present?.every((view) => view.brief.id !== brief.id) === true && (!story || story === brief.story);
  return useAllKept<Unsent>(KEY)
    .map(([, { view }]) => view)
    .filter(isGone);
}

import type { Seat } from '../../shared/story/personas';
import { discardKept, keptValue, useKept } from '../client/kept';

interface Reply {
  seat: Seat;
  text: string;
}

const keyOf = (story: string): string => `reply ${story}`;

/** The reply to a persona that is typed and not answered yet. Undefined discards it. */
export function useUnsentReply(story: string): [Reply | undefined, (reply: Reply | undefined) => void] {
  const [reply, setReply] = useKept<Reply | undefined>(keyOf(story), undefined);
  return [reply, setReply];
}

/** Empties the box, unless it has been typed in since this was sent. */
export function replyAnswered(story: string, sent?: string): void {
  if (sent === keptValue<Reply>(keyOf(story))?.text) discardKept(keyOf(story));
}

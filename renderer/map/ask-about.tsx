import { CircleHelp, LoaderCircle, Shuffle, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { askAbout } from '../../shared/personas/ask-about';
import { reviewerName } from '../../shared/story/item';
import { SEATS } from '../../shared/story/personas';
import type { Story } from '../../shared/story/story';
import { seatOf } from '../../shared/story/turn';
import { askModelOrChat } from '../personas/chat-store';
import { useRounds } from '../personas/rounds-store';
import { IconButton } from '../ui/button';
import { messageOf } from '../ui/failure-words';
import type { MenuItem } from '../ui/menu';

const ASKS = [
  { what: 'why', label: 'Ask why', icon: CircleHelp },
  { what: 'options', label: 'Other options', icon: Shuffle },
] as const;

/** The menu entries with which the owner asks a persona about an item. */
export function useAsking(story: Story, id: string): MenuItem[] {
  const disabled = useRounds((rounds) => rounds[story.id]?.controller !== undefined);
  return ASKS.map(({ what, label, icon }) => ({
    label,
    icon,
    disabled,
    onSelect: () => void askModelOrChat(story.id, askAbout(story, id, what)),
  }));
}

/** What a persona last said when asked about the item, or that it is being asked. */
export function AnswerAbout({ story, id }: { story: Story; id: string }): ReactNode {
  const round = useRounds(({ [story.id]: latest }) => (latest?.ask.about === id ? latest : undefined));
  const turn = story.conversation.findLast(({ about }) => about === id);
  const [hidden, setHidden] = useState<string>();
  if (round?.controller)
    return (
      <p className="card-remark muted small" role="status">
        <LoaderCircle className="spin" />
        {round.speaking?.says || 'Asking…'}
      </p>
    );
  if (round?.failure && round.failure.code !== 'cancelled')
    return <p className="card-remark warning small">{messageOf(round.failure)}</p>;
  if (!turn?.says || hidden === turn.id) return null;
  return (
    <div className="card-answer small">
      <p className="grow verbatim" dir="auto">
        <strong>{`${SEATS[seatOf(turn)].name} (${reviewerName(turn.reviewer)}): `}</strong>
        {turn.says}
      </p>
      <IconButton small icon={X} label="Hide the answer" onClick={() => setHidden(turn.id)} />
    </div>
  );
}

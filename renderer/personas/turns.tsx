import { LoaderCircle, Reply } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { describeAdded } from '../../shared/personas/describe-turn';
import { textOf } from '../../shared/story/describe-item';
import { reviewerName } from '../../shared/story/item';
import { describeTokens, type SentRequest } from '../../shared/story/models';
import { SEATS, type Seat } from '../../shared/story/personas';
import { itemsOf, type Story } from '../../shared/story/story';
import { seatOf, type Turn } from '../../shared/story/turn';
import { shortened } from '../../shared/text/plain-text';
import { goToStory } from '../client/navigation';
import { IconButton } from '../ui/button';
import { TimeAgo } from '../ui/time-ago';
import { CodeAccount } from './code-account';
import { useSentRequests, type TurnInProgress } from './rounds-store';
import { SeatMark } from './seat-mark';
import { SentDialog } from './sent-dialog';

const SHOWN_ITEMS = 5;
const NAME_LENGTH = 80;

/** A stock question names its card by id, which means nothing to a reader. */
export function promptOf(story: Story, prompt?: string, about?: string): string | undefined {
  const item = about && itemsOf(story).find(({ id }) => id === about);
  const name = item && `“${shortened(textOf(item, story.language), NAME_LENGTH)}”`;
  return name ? prompt?.replace(`item ${about}`, () => name) : prompt;
}

function Bubble(props: {
  seat: Seat;
  prompt?: string;
  byline: ReactNode;
  aside: ReactNode;
  children: ReactNode;
}): ReactNode {
  const { seat, prompt, byline, aside, children } = props;
  return (
    <>
      {prompt && (
        <p className="turn-prompt verbatim" dir="auto">
          {prompt}
        </p>
      )}
      <article className="turn" aria-label={SEATS[seat].name}>
        <header className="row">
          <SeatMark seat={seat} />
          <div className="grow">
            <h3>{SEATS[seat].name}</h3>
            <p className="turn-small">{byline}</p>
          </div>
          {aside}
        </header>
        {children}
      </article>
    </>
  );
}

function SentLink({ requests = [] }: { requests?: SentRequest[] }): ReactNode {
  const [open, setOpen] = useState(false);
  if (requests.length === 0) return null;
  return (
    <>
      <button type="button" className="link" onClick={() => setOpen(true)}>
        What was sent
      </button>
      {open && <SentDialog requests={requests} onClose={() => setOpen(false)} />}
    </>
  );
}

export function FinishedTurn({
  story,
  turn,
  onReply,
}: {
  story: Story;
  turn: Turn;
  onReply: (seat: Seat) => void;
}): ReactNode {
  const seat = seatOf(turn);
  const requests = useSentRequests((sent) => sent[turn.id]);
  const added = describeAdded(story, [turn]);
  return (
    <Bubble
      seat={seat}
      prompt={promptOf(story, turn.prompt, turn.about)}
      byline={
        <>
          {reviewerName(turn.reviewer)} · <TimeAgo at={turn.at} />
        </>
      }
      aside={
        <IconButton
          small
          icon={Reply}
          label={`Reply to the ${SEATS[seat].name}`}
          onClick={() => onReply(seat)}
        />
      }
    >
      {turn.says && (
        <p className="verbatim" dir="auto">
          {turn.says}
        </p>
      )}
      <CodeAccount turn={turn} />
      {added ? (
        <button
          type="button"
          className="link small"
          onClick={() => goToStory(story.id, 'map', turn.items[0])}
        >
          Added {added}
        </button>
      ) : (
        !turn.about && <p className="muted small">Added nothing.</p>
      )}
      {turn.tooVague && (
        <p className="turn-note">There is too little to test yet, so the others wait for your answers.</p>
      )}
      {turn.notes?.map((note) => (
        <p key={note} className="turn-note">
          {note}
        </p>
      ))}
      {turn.tokens && (
        <footer className="turn-small">
          <span>{describeTokens(turn.tokens)}</span>
          <SentLink requests={requests} />
        </footer>
      )}
    </Bubble>
  );
}

export function LiveTurn({ speaking, prompt }: { speaking: TurnInProgress; prompt?: string }): ReactNode {
  const { seat, reviewer, says, items, notice } = speaking;
  return (
    <Bubble
      seat={seat}
      prompt={prompt}
      byline={reviewerName(reviewer)}
      aside={<LoaderCircle className="spin muted" />}
    >
      <p className={says ? 'verbatim' : 'muted'} dir="auto">
        {says || 'Reading the story…'}
      </p>
      {items.length > 0 && (
        <ul className="turn-items">
          {items.slice(-SHOWN_ITEMS).map((item, at) => (
            <li key={at} className="truncate">
              {item}
            </li>
          ))}
        </ul>
      )}
      {notice && <p className="turn-note">{notice}</p>}
    </Bubble>
  );
}

import { KeyRound, MessagesSquare, Wrench, type LucideIcon } from 'lucide-react';
import { useId, type ReactNode } from 'react';
import { personaSchema, SEATS } from '../../shared/story/personas';
import { openChat } from './chat-store';
import { openModelSettings } from './round-status';
import { startRound } from './rounds-store';
import { SeatMark } from './seat-mark';

const seats = personaSchema.options;

function Way(props: {
  icon: LucideIcon;
  name: string;
  disabled?: boolean;
  onClick: () => void;
  children: string;
}): ReactNode {
  const { icon: Icon, name, children, ...rest } = props;
  const id = useId();
  return (
    <div className="way">
      <Icon />
      <span className="grow">
        <button type="button" aria-describedby={id} {...rest}>
          {name}
        </button>
        <span id={id} className="muted small">
          {children}
        </span>
      </span>
    </div>
  );
}

/** For someone who has neither a model nor a chat yet. */
export function WaysToReview({ story, isEmpty }: { story: string; isEmpty: boolean }): ReactNode {
  return (
    <section className="stack tight" aria-label="Who plays them?">
      <h3>Who plays them?</h3>
      <Way
        icon={MessagesSquare}
        name="Use my own chat"
        disabled={isEmpty}
        onClick={() => openChat(story, { seats })}
      >
        No key. One copy and one paste a round. That chat sees the story.
      </Way>
      <Way icon={KeyRound} name="Enter a key" onClick={openModelSettings}>
        One click a round. The provider sees the story and bills you, unless the server is yours.
      </Way>
      <Way
        icon={Wrench}
        name="Use the built-in rules"
        disabled={isEmpty}
        onClick={() => void startRound(story, { seats })}
      >
        Nothing leaves this computer. They match patterns, and miss most gaps.
      </Way>
    </section>
  );
}

export function Introduction(): ReactNode {
  return (
    <div className="stack">
      <p className="muted">
        The personas read your draft in turn. Whatever they add stays a proposal until you accept it.
      </p>
      {seats.map((seat) => (
        <div key={seat} className="row">
          <SeatMark seat={seat} />
          <div className="grow">
            <h3>{SEATS[seat].name}</h3>
            <p className="muted small">{SEATS[seat].lens}</p>
          </div>
        </div>
      ))}
    </div>
  );
}

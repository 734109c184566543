import type { ReactNode } from 'react';
import { SEATS } from '../../shared/story/personas';
import { isOpen } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { go } from '../client/navigation';
import { Button } from '../ui/button';
import { messageOf } from '../ui/failure-words';
import { Notice } from '../ui/notice';
import { startRound, type RoundState } from './rounds-store';
import { useUnsentReply } from './unsent-reply';

export const openModelSettings = (): void => go({ screen: 'settings', section: 'models' });

/** How the latest round ended, when that needs saying. */
export function RoundEnding({ story, round }: { story: Story; round: RoundState }): ReactNode {
  const { failure, finished, addedSomething, controller, ask: asked } = round;
  const [reply] = useUnsentReply(story.id);
  if (controller) return null;
  const next = asked.seats.find((seat) => !finished.includes(seat));
  if (failure && next) {
    const cancelled = failure.code === 'cancelled';
    // A reply goes again as it reads now, and not at all once it is discarded.
    const wasTyped = asked.reply !== undefined && asked.about === undefined;
    const again = wasTyped
      ? reply?.text.trim() && { ...asked, seats: [reply.seat], reply: reply.text }
      : asked;
    return (
      <Notice
        tone={cancelled ? 'neutral' : 'red'}
        title={cancelled ? 'Cancelled' : `The ${SEATS[next].name} could not answer`}
      >
        <div className="stack tight">
          <p className="verbatim">
            {!cancelled && `${messageOf(failure)} `}
            {finished.length > 0 ? 'What the others finished is saved.' : 'The story is unchanged.'}
          </p>
          <div className="row wrap">
            {again && (
              <Button small onClick={() => void startRound(story.id, again, finished)}>
                {finished.length > 0 ? 'Resume' : 'Try again'}
              </Button>
            )}
            {failure.code.includes('model') && (
              <Button small onClick={openModelSettings}>
                Model settings
              </Button>
            )}
          </div>
        </div>
      </Notice>
    );
  }
  if (addedSomething || asked.reply) return null;
  const open = story.questions.filter(isOpen).length;
  return (
    <Notice tone="green" title="Nothing new to raise">
      {open > 0 && `${plural(open, 'question is', 'questions are')} still waiting for you.`}
    </Notice>
  );
}

export function RoundProgressBar({ round: { ask: asked, finished } }: { round: RoundState }): ReactNode {
  const total = asked.seats.length;
  const at = Math.min(finished.length, total - 1);
  const seat = asked.seats[at];
  return (
    <div className="grow round-progress">
      <p className="small truncate" role="status">
        {seat && SEATS[seat].name}
        {total > 1 && <span className="muted">{`, ${at + 1} of ${total}`}</span>}
      </p>
      <progress aria-label="Progress of the round" max={total} value={finished.length + 0.4} />
    </div>
  );
}

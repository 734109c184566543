import { Eye, MessagesSquare, Play, RotateCw, Settings, Wrench } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { reviewerName } from '../../shared/story/item';
import { describeTokens, sumTokens, type ModelStatus } from '../../shared/story/models';
import { personaSchema, SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import { itemsOf, type Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { useCoreQuery } from '../client/queries';
import { useUnsavedDrafts } from '../draft/draft-store';
import { Button } from '../ui/button';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import {
  askAsUsual,
  askModelOrChat,
  changeChat,
  goesByChat,
  hasModel,
  openChat,
  useChats,
} from './chat-store';
import { Introduction, WaysToReview } from './introduction';
import { ReplyBox } from './reply-box';
import { openModelSettings, RoundEnding, RoundProgressBar } from './round-status';
import { startRound, useRounds, type RoundState } from './rounds-store';
import { SEAT_LOOKS } from './seat-mark';
import { PreviewDialog } from './sent-dialog';
import { FinishedTurn, LiveTurn, promptOf } from './turns';
import { useUnsentReply } from './unsent-reply';
import './personas.css';

const EVERYONE = personaSchema.options;
const SHOWN_TURNS = 6;
const NEAR_THE_END = 60;

function Conversation({
  story,
  round,
  onReply,
  children,
}: {
  story: Story;
  round?: RoundState;
  onReply: (seat: Seat) => void;
  /** Shown until somebody speaks. */
  children: ReactNode;
}): ReactNode {
  const [hidden, setHidden] = useState(Math.max(0, story.conversation.length - SHOWN_TURNS));
  const scroller = useRef<HTMLDivElement>(null);
  // It follows the newest words, unless the reader has scrolled back.
  const following = useRef(true);
  const lastTop = useRef(0);
  useLayoutEffect(() => {
    following.current = true;
  }, [round?.controller]);
  useLayoutEffect(() => {
    // Measuring at once would lay the page out before the rest of it is there, and then again.
    const frame = requestAnimationFrame(() => {
      if (following.current && (round || story.conversation.length > 0))
        scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
    });
    return () => cancelAnimationFrame(frame);
  });
  const speaking = round?.speaking && !round.finished.includes(round.speaking.seat) && round.speaking;
  return (
    <div
      ref={scroller}
      className="conversation"
      role="group"
      aria-label="Conversation"
      tabIndex={0}
      onScroll={({ currentTarget: { scrollHeight, scrollTop, clientHeight } }) => {
        if (scrollHeight - scrollTop - clientHeight < NEAR_THE_END) following.current = true;
        else if (scrollTop < lastTop.current) following.current = false;
        lastTop.current = scrollTop;
      }}
    >
      {story.conversation.length === 0 && !round?.controller && children}
      {hidden > 0 && (
        <Button small variant="quiet" onClick={() => setHidden(0)}>
          Show {plural(hidden, 'earlier turn')}
        </Button>
      )}
      {story.conversation.slice(hidden).map((turn) => (
        <FinishedTurn key={turn.id} story={story} turn={turn} onReply={onReply} />
      ))}
      {speaking && (
        <LiveTurn speaking={speaking} prompt={promptOf(story, round.ask.reply, round.ask.about)} />
      )}
      <div aria-live="polite">{round && <RoundEnding story={story} round={round} />}</div>
    </div>
  );
}

function Controls({
  story,
  round,
  status,
  isEmpty,
}: {
  story: Story;
  round?: RoundState;
  status?: ModelStatus;
  isEmpty: boolean;
}): ReactNode {
  const [previewing, setPreviewing] = useState(false);
  const byChat = status !== undefined && goesByChat(status, EVERYONE);
  const anyModel = byChat || (status !== undefined && hasModel(status, EVERYONE));
  const running = round?.controller;
  // One button both runs and cancels, so that the keyboard's focus has somewhere to stay.
  return (
    <div className="row">
      {running && <RoundProgressBar round={round} />}
      <Button
        variant={running ? undefined : 'primary'}
        className={running ? 'round-button' : 'round-button grow'}
        icon={running ? undefined : Play}
        disabled={isEmpty}
        title={isEmpty ? 'Write a draft first' : undefined}
        onClick={() => (running ? running.abort() : askAsUsual(story.id, { seats: EVERYONE }, status))}
      >
        {running ? 'Cancel' : 'Run the round table'}
      </Button>
      {!running && (
        <Menu
          label="More ways to ask"
          items={[
            ...seatSchema.options.map((seat) => ({
              label: seat === 'blind-spot' ? 'Look for blind spots' : `Ask only the ${SEATS[seat].name}`,
              icon: SEAT_LOOKS[seat].icon,
              disabled: isEmpty,
              onSelect: () =>
                seat === 'blind-spot'
                  ? void askModelOrChat(story.id, { seats: [seat] })
                  : askAsUsual(story.id, { seats: [seat] }, status),
            })),
            anyModel &&
              story.conversation.length > 0 && {
                label: 'Ask everyone to look again',
                icon: RotateCw,
                onSelect: () => askAsUsual(story.id, { seats: EVERYONE, again: true }, status),
              },
            !byChat && {
              label: 'Use my own chat…',
              icon: MessagesSquare,
              disabled: isEmpty,
              onSelect: () => openChat(story.id, { seats: EVERYONE }),
            },
            anyModel && {
              label: 'Use the built-in rules this time',
              icon: Wrench,
              disabled: isEmpty,
              onSelect: () => void startRound(story.id, { seats: EVERYONE, offline: true }),
            },
            !byChat && { label: 'See what would be sent…', icon: Eye, onSelect: () => setPreviewing(true) },
            { label: 'Model settings', icon: Settings, onSelect: openModelSettings },
          ]}
        />
      )}
      {previewing && <PreviewDialog story={story.id} onClose={() => setPreviewing(false)} />}
    </div>
  );
}

/** With a `story`, a round can also go by the user's own chat. */
export function WhoReviews({ status, story }: { status: ModelStatus; story?: string }): ReactNode {
  const reviewers = [...new Set(EVERYONE.map((seat) => status.reviewers[seat]))];
  if (hasModel(status, EVERYONE)) return `Runs on ${reviewers.map(reviewerName).join(', ')}`;
  if (story && goesByChat(status, EVERYONE)) return `Runs on ${status.settings.chat}, by copy and paste`;
  return (
    <span>
      Runs on built-in rules, with no model.{' '}
      <button type="button" className="link" onClick={openModelSettings}>
        Add a model
      </button>
      {story && (
        <>
          {' or '}
          <button type="button" className="link" onClick={() => openChat(story, { seats: EVERYONE })}>
            use your own chat
          </button>
        </>
      )}
    </span>
  );
}

function UnfinishedChat({ story }: { story: string }): ReactNode {
  const chat = useChats((chats) => chats[story]);
  if (!chat?.pasted.trim() && !chat?.followUp) return null;
  return (
    <button type="button" className="link small" onClick={() => changeChat(story, { open: true })}>
      {chat.pasted.trim() ? 'A pasted reply is not taken in yet' : 'A follow-up waits for your chat'}
    </button>
  );
}

export function RoundTable({ view: { story } }: { view: StoryView }): ReactNode {
  const { data: status, failure } = useCoreQuery('personas.status', {});
  const round = useRounds((rounds) => rounds[story.id]);
  const [reply, setUnsent] = useUnsentReply(story.id);
  const tokens = sumTokens(story.conversation.map((turn) => turn.tokens));
  const draft = useUnsavedDrafts((drafts) => drafts[story.id]?.text) ?? story.draft;
  const isEmpty = !draft.trim() && !story.title.trim() && itemsOf(story).length === 0;
  const isNewcomer = status && !hasModel(status, EVERYONE) && !goesByChat(status, EVERYONE);
  const setReply = (seat?: Seat): void => setUnsent(seat && { seat, text: reply?.text ?? '' });

  const footer = useRef<HTMLDivElement>(null);
  const replying = reply && !round?.controller && reply;
  const wasReplyingIn = useRef<string>(undefined);
  useEffect(() => {
    if (wasReplyingIn.current === story.id && !replying)
      footer.current?.querySelector<HTMLElement>('.round-button')?.focus();
    wasReplyingIn.current = replying ? story.id : undefined;
  }, [replying, story.id]);

  return (
    <div className="round-table">
      <h2 className="visually-hidden">Round table</h2>
      <Conversation key={story.id} story={story} round={round} onReply={setReply}>
        <Introduction />
        {isNewcomer && <WaysToReview story={story.id} isEmpty={isEmpty} />}
      </Conversation>
      <div ref={footer} className="round-controls stack tight">
        <FailureNotice failure={failure} />
        {replying ? (
          <ReplyBox
            story={story.id}
            {...replying}
            status={status}
            onChange={(text) => setUnsent({ ...replying, text })}
            onClose={() => setReply()}
          />
        ) : (
          <Controls story={story} round={round} status={status} isEmpty={isEmpty} />
        )}
        <UnfinishedChat story={story.id} />
        <div className="turn-small">
          <p>{status && <WhoReviews status={status} story={story.id} />}</p>
          {tokens.input > 0 && <p>This story: {describeTokens(tokens)}</p>}
        </div>
      </div>
    </div>
  );
}

import { Eye, Play, RotateCw, Settings, Wrench } from 'lucide-react';
import { useEffect, useLayoutEffect, useRef, useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { BUILT_IN, reviewerName } from '../../shared/story/item';
import { describeTokens, sumTokens, type ModelStatus } from '../../shared/story/models';
import { personaSchema, SEATS, seatSchema, type Seat } from '../../shared/story/personas';
import { itemsOf, type Story } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { useCoreQuery } from '../client/queries';
import { useUnsavedDrafts } from '../draft/draft-store';
import { Button } from '../ui/button';
import { Menu } from '../ui/menu';
import { FailureNotice } from '../ui/notice';
import { ReplyBox } from './reply-box';
import { openModelSettings, RoundEnding, RoundProgressBar } from './round-status';
import { startRound, useReplies, useRounds, type RoundState } from './rounds-store';
import { SEAT_LOOKS, SeatMark } from './seat-mark';
import { PreviewDialog } from './sent-dialog';
import { FinishedTurn, LiveTurn } from './turns';
import './personas.css';

const EVERYONE = personaSchema.options;
const SHOWN_TURNS = 6;
const NEAR_THE_END = 60;

function Introduction(): ReactNode {
  return (
    <div className="stack">
      <p className="muted">
        The personas read your draft in turn. Whatever they add stays a proposal until you accept it.
      </p>
      {EVERYONE.map((seat) => (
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

function Conversation({
  story,
  round,
  onReply,
}: {
  story: Story;
  round?: RoundState;
  onReply: (seat: Seat) => void;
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
      if (following.current) scroller.current?.scrollTo({ top: scroller.current.scrollHeight });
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
      {story.conversation.length === 0 && !round?.controller && <Introduction />}
      {hidden > 0 && (
        <Button small variant="quiet" onClick={() => setHidden(0)}>
          Show {plural(hidden, 'earlier turn')}
        </Button>
      )}
      {story.conversation.slice(hidden).map((turn) => (
        <FinishedTurn key={turn.id} story={story} turn={turn} onReply={onReply} />
      ))}
      {speaking && <LiveTurn speaking={speaking} prompt={round.ask.reply} />}
      <div aria-live="polite">{round && <RoundEnding story={story} round={round} />}</div>
    </div>
  );
}

function Controls({
  story,
  round,
  status,
}: {
  story: Story;
  round?: RoundState;
  status?: ModelStatus;
}): ReactNode {
  const [previewing, setPreviewing] = useState(false);
  const draft = useUnsavedDrafts((drafts) => drafts[story.id]?.text) ?? story.draft;
  const isEmpty = !draft.trim() && !story.title.trim() && itemsOf(story).length === 0;
  const hasModel = (seat: Seat): boolean => status !== undefined && status.reviewers[seat] !== BUILT_IN;
  const anyModel = EVERYONE.some(hasModel);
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
        onClick={({ detail }) =>
          detail < 2 && (running ? running.abort() : void startRound(story.id, { seats: EVERYONE }))
        }
      >
        {running ? 'Cancel' : 'Run the round table'}
      </Button>
      {!running && (
        <Menu
          label="More ways to ask"
          items={[
            ...seatSchema.options.map((seat) => ({
              label:
                seat === 'blind-spot'
                  ? `Look for blind spots${hasModel(seat) ? '' : ' (needs a model)'}`
                  : `Ask only the ${SEATS[seat].name}`,
              icon: SEAT_LOOKS[seat].icon,
              disabled: isEmpty || (seat === 'blind-spot' && !hasModel(seat)),
              onSelect: () => void startRound(story.id, { seats: [seat] }),
            })),
            anyModel &&
              story.conversation.length > 0 && {
                label: 'Ask everyone to look again',
                icon: RotateCw,
                onSelect: () => void startRound(story.id, { seats: EVERYONE, again: true }),
              },
            anyModel && {
              label: 'Use the built-in rules this time',
              icon: Wrench,
              disabled: isEmpty,
              onSelect: () => void startRound(story.id, { seats: EVERYONE, offline: true }),
            },
            { label: 'See what would be sent…', icon: Eye, onSelect: () => setPreviewing(true) },
            { label: 'Model settings', icon: Settings, onSelect: openModelSettings },
          ]}
        />
      )}
      {previewing && <PreviewDialog story={story.id} onClose={() => setPreviewing(false)} />}
    </div>
  );
}

export function WhoReviews({ status }: { status: ModelStatus }): ReactNode {
  const reviewers = [...new Set(EVERYONE.map((seat) => status.reviewers[seat]))];
  if (reviewers.some((reviewer) => reviewer !== BUILT_IN))
    return `Runs on ${reviewers.map(reviewerName).join(', ')}`;
  return (
    <span>
      Runs on built-in rules, with no model.{' '}
      <button type="button" className="link" onClick={openModelSettings}>
        Add a model
      </button>
    </span>
  );
}

export function RoundTable({ view: { story } }: { view: StoryView }): ReactNode {
  const { data: status, failure } = useCoreQuery('personas.status', {});
  const round = useRounds((rounds) => rounds[story.id]);
  const reply = useReplies((replies) => replies[story.id]);
  const tokens = sumTokens(story.conversation.map((turn) => turn.tokens));
  const setReply = (seat?: Seat): void =>
    useReplies.setState({ [story.id]: seat && { seat, text: reply?.text ?? '' } });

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
      <Conversation key={story.id} story={story} round={round} onReply={setReply} />
      <div ref={footer} className="round-controls stack tight">
        <FailureNotice failure={failure} />
        {replying ? (
          <ReplyBox
            story={story.id}
            {...replying}
            byRules={status?.reviewers[replying.seat] === BUILT_IN}
            onClose={() => setReply()}
          />
        ) : (
          <Controls story={story} round={round} status={status} />
        )}
        <div className="turn-small">
          <p>{status && <WhoReviews status={status} />}</p>
          {tokens.input > 0 && <p>This story: {describeTokens(tokens)}</p>}
        </div>
      </div>
    </div>
  );
}

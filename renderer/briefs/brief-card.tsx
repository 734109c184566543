import { ArrowRight, BookOpen } from 'lucide-react';
import { useState, type ComponentType, type FormEvent, type ReactNode } from 'react';
import { currentAnswers } from '../../shared/briefs/answer';
import type { Triage } from '../../shared/briefs/triage';
import { briefAsText, type BriefView } from '../../shared/briefs/view';
import { useBacklog } from '../backlog/use-backlog';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { goToStory } from '../client/navigation';
import { showSharing } from '../sharing/git-bar';
import { Button, CopyButton } from '../ui/button';
import { TextField } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { AnswerChoices } from './answer-choices';
import { AnswerList } from './answer-list';
import { BriefSections } from './brief-sections';
import { BriefBadges } from './brief-status';
import { TriageResult } from './findings';
import { useReply } from './reply-store';

/** What a later feature shows on the card of a brief that waits for an answer. */
export type BriefAside = ComponentType<{ view: BriefView }>;

interface CardProps {
  view: BriefView;
  language?: string;
  /** Called when this card's brief is about to change by the user's hand. */
  onAct?: () => void;
  Aside?: BriefAside;
}

/** Leads to where the answer took effect, which may be on the asker's branch. */
function Review({ view: { brief, branch }, children }: { view: BriefView; children: ReactNode }): ReactNode {
  const { busy, failure, run } = useAction();
  const [obstacle, setObstacle] = useState<string>();
  const amending = useBacklog().stories.find(({ id }) => id === brief.story)?.status === 'amending';
  const review = async (): Promise<void> => {
    setObstacle(undefined);
    if (branch) {
      const { message, behind } = await call('git.switch', { branch });
      if (behind > 0) return setObstacle(message);
      toast(message);
    }
    const { story, lock } = await call('story.get', { story: brief.story });
    // An approval leaves proposals out, so the scenario that follows is decided first.
    const proposed = story.scenarios.filter(({ state }) => state === 'proposed').at(-1);
    goToStory(story.id, lock.amending && !proposed ? 'approve' : 'map', proposed?.id);
  };
  return (
    <>
      <div className="row wrap">
        <Button
          variant={branch || amending ? 'primary' : undefined}
          icon={ArrowRight}
          busy={busy}
          onClick={() => run(review)}
        >
          {branch
            ? 'Switch to its branch and review'
            : amending
              ? 'Review the amendment'
              : 'See it in the story'}
        </Button>
        {children}
      </div>
      <FailureNotice failure={failure} />
      {obstacle && branch && (
        <div role="alert">
          <Notice
            tone="orange"
            title="The answer is not in your files yet"
            actions={
              <Button small onClick={() => showSharing()}>
                Share your work
              </Button>
            }
          >
            {obstacle}
          </Notice>
        </div>
      )}
    </>
  );
}

function Trouble({ view: { status, sourceChanged, flags } }: { view: BriefView }): ReactNode {
  if (status === 'disagreement')
    return <Notice tone="red">These answers disagree. Both are kept until the owner chooses.</Notice>;
  if (sourceChanged)
    return (
      <Notice tone="orange">
        The cited passage has changed since. The owner confirms the answer, or gives another.
      </Notice>
    );
  if (status !== 'open' || flags.length === 0) return null;
  return <Notice tone="orange">{flags.map(({ message }) => message).join(' ')}</Notice>;
}

export function BriefCard({ view, language, onAct, Aside }: CardProps): ReactNode {
  const { brief, status, answers, waitsFor } = view;
  const isOwner = useProfile().role === 'owner';
  const [reply, change] = useReply(view);
  const [triage, setTriage] = useState<Triage>();
  const sending = useAction();
  const checking = useAction();
  const current = currentAnswers(answers);
  const settles = isOwner && waitsFor !== null && status !== 'open';
  // An answer that arrives while the user is choosing does not take their form away, and is not replaced by it.
  const answering =
    status === 'open' || settles || reply.replaces !== undefined || reply.choice !== undefined;

  const send = async (): Promise<void> => {
    const { choice, text, why } = reply;
    const given = typeof choice === 'number' ? { option: choice } : { kind: choice, text };
    const replaces = settles ? current.map(({ id }) => id) : reply.replaces;
    onAct?.();
    const { effects } = await call('briefs.answer', { brief: brief.id, ...given, why, replaces });
    change(null);
    toast(['Answer recorded.', ...effects].join(' '));
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    sending.run(send);
  };
  const check = async (): Promise<void> => {
    onAct?.();
    setTriage((await call('briefs.triage', { brief: brief.id })).triage);
  };
  const reopen = (): void => change({ replaces: isOwner ? current.map(({ id }) => id) : [] });
  const reopening = !isOwner ? 'Add my answer' : status === 'resolved' ? 'Overrule' : 'Change the answer';

  return (
    <article className="brief" aria-label={`Brief: ${brief.question}`}>
      <form className="stack" onSubmit={submit}>
        <header className="stack tight">
          <div className="row wrap">
            <BriefBadges view={view} />
            <span className="grow" />
            {status === 'open' && (
              <Button
                small
                variant="quiet"
                icon={BookOpen}
                busy={checking.busy}
                onClick={() => checking.run(check)}
              >
                Check the sources
              </Button>
            )}
            <CopyButton
              small
              variant="quiet"
              text={briefAsText(view)}
              title="Copy the whole brief, for a chat or a ticket"
            />
          </div>
          <h2>{brief.question}</h2>
          <p className="muted small" title={view.file}>
            {view.storyTitle} · asked by {brief.by} <TimeAgo at={brief.at} />
            {brief.draftedBy && ` · drafted by ${brief.draftedBy}`}
          </p>
        </header>
        <Trouble view={view} />
        <FailureNotice failure={checking.failure} />
        {triage && status === 'open' && <TriageResult triage={triage} />}
        {waitsFor && Aside && <Aside view={view} />}
        <AnswerList answers={answers} />
        {!answering && (
          <Review view={view}>
            <Button onClick={reopen}>{reopening}</Button>
          </Review>
        )}
        <BriefSections
          brief={brief}
          language={language}
          chosen={current.map(({ option }) => option)}
          choices={answering ? <AnswerChoices view={view} language={language} /> : undefined}
        />
        {answering && (
          <footer className="brief-reply stack tight">
            <FailureNotice failure={sending.failure} />
            <div className="row wrap">
              <TextField
                hideLabel
                className="grow"
                label="Why"
                placeholder="Why? (recorded with your answer)"
                value={reply.why}
                onChange={(why) => change({ why })}
              />
              {status !== 'open' && !settles && <Button onClick={() => change(null)}>Cancel</Button>}
              <Button
                type="submit"
                variant="primary"
                busy={sending.busy}
                disabled={reply.choice === undefined}
              >
                {settles ? 'Settle it' : 'Answer'}
              </Button>
            </div>
            {!view.inCheckout && (
              <p className="muted small">
                Your answer is pushed to {view.branch}. Your own files stay as they are.
              </p>
            )}
          </footer>
        )}
      </form>
    </article>
  );
}

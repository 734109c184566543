import { CircleHelp, History, Mail, PencilLine, type LucideIcon } from 'lucide-react';
import { useMemo, type ReactNode } from 'react';
import { describeCount } from '../../shared/status/describe-points';
import type { StorySummary } from '../../shared/status/view';
import { waitingFor } from '../../shared/status/waiting';
import type { Blocker } from '../../shared/story/blocker';
import { plural } from '../../shared/text/plural';
import { useProfile } from '../client/app-state';
import { go, goToBlocker, goToStory } from '../client/navigation';
import { cachedAnswer, useCoreQuery } from '../client/queries';
import type { Tone } from '../ui/badge';
import { useBacklog } from './use-backlog';
import './waiting.css';

const SHOWN = 2;

export type StoryKind = 'questions' | 'stale' | 'amendments';

interface Entry {
  text: string;
  detail: string;
  open: () => void;
}

interface KindProps<T> {
  title: string;
  icon: LucideIcon;
  tone: Tone;
  of: T[];
  entry: (one: T) => Entry;
  onAll: () => void;
}

function Kind<T>({ title, icon: Icon, tone, of, entry, onAll }: KindProps<T>): ReactNode {
  if (of.length === 0) return null;
  return (
    <div className={`waiting-kind tone-${tone}`} role="group" aria-label={title}>
      <div className="row">
        <Icon />
        <h3 className="grow truncate">{title}</h3>
        {of.length > SHOWN && (
          <button className="link small" aria-label={`See all ${title}`} onClick={onAll}>
            See all
          </button>
        )}
      </div>
      {of.slice(0, SHOWN).map((one, at) => {
        const { text, detail, open } = entry(one);
        return (
          <button key={at} className="waiting-entry" title={`${text}\n${detail}`} onClick={open}>
            <span className="truncate">{text}</span>
            <span className="muted small truncate">{detail}</span>
          </button>
        );
      })}
    </div>
  );
}

function goTo({ id }: StorySummary, blocker?: Blocker): void {
  if (blocker) goToBlocker(id, blocker);
}

const questionEntry = (story: StorySummary): Entry => {
  const { first, count = 1 } = story.questions ?? {};
  return {
    text: first?.message ?? '',
    detail: `${count > 1 ? `And ${count - 1} more in` : 'In'} “${story.title}”`,
    open: () => goTo(story, first),
  };
};

const staleEntry = (story: StorySummary): Entry => ({
  text: `“${story.title}”`,
  detail: `${plural(story.stale, 'item')} to look at again`,
  open: () => goTo(story, story.firstStale),
});

const amendmentEntry = ({ id, title, blockers }: StorySummary): Entry => ({
  text: `“${title}”`,
  detail: blockers > 0 ? `${describeCount(blockers)} first` : 'Ready for your approval',
  open: () => goToStory(id, 'approve'),
});

/** The first few things of each kind that wait for this user. `onAll` narrows the list below to one kind. */
export function WaitingForMe({ onAll }: { onAll: (kind: StoryKind) => void }): ReactNode {
  const { role } = useProfile();
  const { stories, loading } = useBacklog();
  // The sidebar keeps this answer fresh, so the list below need not jump when it comes again.
  const inbox = useCoreQuery('briefs.list', {}).data ?? cachedAnswer('briefs.list', {});
  const { questions, questionCount, briefs, stale, amendments } = useMemo(
    () => waitingFor(role, stories, inbox?.briefs ?? []),
    [role, stories, inbox],
  );
  if ([questions, briefs, stale, amendments].every(({ length }) => length === 0)) return null;
  return (
    <section className="waiting" aria-labelledby="waiting-title">
      <div className="row">
        <h2 id="waiting-title">Waiting for you</h2>
        {loading && <span className="muted small">so far</span>}
      </div>
      <div className="waiting-kinds">
        <Kind
          title={plural(questionCount, 'question')}
          icon={CircleHelp}
          tone="red"
          of={questions}
          entry={questionEntry}
          onAll={() => onAll('questions')}
        />
        <Kind
          title={plural(briefs.length, 'brief')}
          icon={Mail}
          tone="purple"
          of={briefs}
          entry={({ brief, storyTitle }) => ({
            text: brief.question,
            detail: `From ${brief.by}, on “${storyTitle}”`,
            open: () => go({ screen: 'inbox', focus: brief.id }),
          })}
          onAll={() => go({ screen: 'inbox' })}
        />
        <Kind
          title={plural(stale.length, 'stale story', 'stale stories')}
          icon={History}
          tone="orange"
          of={stale}
          entry={staleEntry}
          onAll={() => onAll('stale')}
        />
        <Kind
          title={plural(amendments.length, 'amendment')}
          icon={PencilLine}
          tone="orange"
          of={amendments}
          entry={amendmentEntry}
          onAll={() => onAll('amendments')}
        />
      </div>
    </section>
  );
}

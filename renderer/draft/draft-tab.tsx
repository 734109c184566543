import { ArrowRight } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { itemsOf } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { FindingList } from '../checks/finding-list';
import { goToStory } from '../client/navigation';
import { SourcesSection } from '../sources/sources-section';
import { useAttaching } from '../sources/use-attaching';
import { Button } from '../ui/button';
import { FailureNotice, Notice } from '../ui/notice';
import { saveDrafts, settleDraft, useUnsavedDrafts } from './draft-store';
import { MarkedDraft } from './marked-draft';
import { UnusedPassages } from './unused-passages';
import './draft.css';

function Clash({ story, mine, theirs }: { story: string; mine: string; theirs: string }): ReactNode {
  const choices = { 'Keep both': `${theirs}\n\n${mine}`, 'Keep mine': mine, 'Use theirs': theirs };
  return (
    <Notice tone="orange" title="This draft was changed elsewhere while you were writing">
      <div className="stack tight">
        <p>Yours is below and is not saved yet. The other version reads:</p>
        <pre className="code-block">{theirs}</pre>
        <div className="row wrap">
          {Object.entries(choices).map(([label, text]) => (
            <Button key={label} small onClick={() => settleDraft(story, text, theirs)}>
              {label}
            </Button>
          ))}
        </div>
      </div>
    </Notice>
  );
}

export function DraftTab({ view }: { view: StoryView }): ReactNode {
  const { story } = view;
  const unsaved = useUnsavedDrafts((drafts) => drafts[story.id]);
  const cards = notRejected(itemsOf(story)).length;
  const saved = story.draftedBy ? `Saved. First written by ${story.draftedBy}` : 'Saved, word for word';
  const attaching = useAttaching(story.id);
  return (
    <div className={attaching.isOver ? 'page draft dropping' : 'page draft'}>
      {unsaved?.failure?.code === 'changed-meanwhile' ? (
        <Clash story={story.id} mine={unsaved.text} theirs={story.draft} />
      ) : (
        <FailureNotice
          failure={unsaved?.failure}
          actions={
            <Button small onClick={saveDrafts}>
              Save again
            </Button>
          }
        />
      )}
      <MarkedDraft view={view} text={unsaved?.text ?? story.draft} />
      <div className="row wrap">
        <p className="grow muted small">{unsaved ? (unsaved.failure ? 'Not saved' : 'Saving…') : saved}</p>
        {cards > 0 && (
          <Button icon={ArrowRight} onClick={() => goToStory(story.id, 'map')}>
            See {plural(cards, 'card')} on the map
          </Button>
        )}
      </div>
      {view.stale.length > 0 && (
        <Notice
          tone="orange"
          actions={
            <Button small onClick={() => goToStory(story.id, 'map', view.stale[0]?.item)}>
              Review
            </Button>
          }
        >
          {plural(view.stale.length, 'card')} {view.stale.length === 1 ? 'rests' : 'rest'} on words that have
          changed.
        </Notice>
      )}
      <UnusedPassages view={view} />
      {story.draft.trim() && <FindingList view={view} findings={view.findings.filter(({ item }) => !item)} />}
      <SourcesSection story={story} attaching={attaching} />
    </div>
  );
}

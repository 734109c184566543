import { useState, type ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { itemsOf } from '../../shared/story/story';
import type { StoryView } from '../../shared/story/view';
import { plural } from '../../shared/text/plural';
import { goToStory } from '../app/navigation';
import { useQuery } from '../app/use-query';
import { Button } from '../ui/button';
import { Section } from '../ui/layout';
import { Notice } from '../ui/notice';
import { ApproveDialog } from './approve-dialog';
import { ApprovedScenarios } from './approved-scenarios';
import { BlockerList } from './blocker-list';
import { DifferenceView } from './difference-view';
import { ExportPreview } from './export-preview';
import { History } from './history';
import { NextStep } from './next-step';
import { LockFailure } from './parts';
import { ProblemList } from './problem-list';
import { awaitsApproval, awaitsExport, type StoryDialog } from './review-state';
import { SpacingNotice } from './spacing-notice';
import { DiscardDialog, RestoreDialog, RetireDialog, SignDialog } from './story-dialogs';

const DIALOGS = { approve: ApproveDialog, restore: RestoreDialog, discard: DiscardDialog, sign: SignDialog };

function Pending({ view: { story }, review }: { view: StoryView; review: LockReview }): ReactNode {
  const { approval, difference, blockers, deferrable } = review;
  const proposals = itemsOf(story).filter(({ state }) => state === 'proposed').length;
  const somethingToShow = difference && (approval || difference.scenarios.length > 0);
  return (
    <>
      {blockers.length > 0 && (
        <Section title="Needed before approval">
          <BlockerList story={story.id} blockers={blockers} />
        </Section>
      )}
      {deferrable.length > 0 && (
        <Section title="Still open">
          <BlockerList story={story.id} blockers={deferrable} />
        </Section>
      )}
      {somethingToShow && (
        <Section title={approval ? 'What changes' : 'What you approve'}>
          {proposals > 0 && (
            <Notice
              actions={
                <Button small onClick={() => goToStory(story.id, 'map')}>
                  Go to the map
                </Button>
              }
            >
              This leaves out {plural(proposals, 'proposal')} that nobody has accepted.
            </Notice>
          )}
          <DifferenceView difference={difference} language={story.language} first={!approval} />
        </Section>
      )}
    </>
  );
}

export function LockTab({ view }: { view: StoryView }): ReactNode {
  const { id: story, language } = view.story;
  const { data: review, failure } = useQuery('lock.review', { story });
  const exporting = review && awaitsExport(review);
  const preview = useQuery('lock.previewExport', exporting ? { stories: [story] } : null);
  const [asked, setAsked] = useState<StoryDialog>();
  const [retiring, setRetiring] = useState<{ scenario?: LockReview['scenarios'][number] }>();
  const Asked = asked && DIALOGS[asked];
  return (
    <div className="page">
      <LockFailure failure={failure} />
      {review && (
        <>
          <NextStep review={review} plan={preview.data} onAsk={setAsked} />
          <SpacingNotice stories={[story]} failing={review.uncovered.length > 0} />
          {review.uncovered.length + review.reworded.length > 0 && (
            <Section title="Changed outside the app">
              <ProblemList problems={review.uncovered} />
              <ProblemList problems={review.reworded} tone="orange" />
            </Section>
          )}
          {awaitsApproval(review) && <Pending view={view} review={review} />}
          {exporting && (
            <Section title="Export preview">
              <LockFailure failure={preview.failure} />
              {preview.data && <ExportPreview plan={preview.data} />}
            </Section>
          )}
          <ApprovedScenarios review={review} onRetire={(scenario) => setRetiring({ scenario })} />
          <History story={story} language={language} />
          {Asked && <Asked review={review} language={language} onClose={() => setAsked(undefined)} />}
          {retiring && <RetireDialog review={review} {...retiring} onClose={() => setRetiring(undefined)} />}
        </>
      )}
    </div>
  );
}

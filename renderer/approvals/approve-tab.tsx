import { useState, type ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import type { StoryView } from '../../shared/status/view';
import { useCoreQuery } from '../client/queries';
import { ProblemList } from '../gate/problem-list';
import { SpacingNotice } from '../gate/spacing-notice';
import { WriteBack } from '../trackers/write-back';
import { Section } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { ApproveDialog } from './approve-dialog';
import { ApprovedScenarios } from './approved-scenarios';
import { BlockerList } from './blocker-list';
import { Caveats } from './caveats';
import { DifferenceView } from './difference-view';
import { ExportPreview } from './export-preview';
import { History } from './history';
import { NextStep } from './next-step';
import { awaitsApproval, awaitsExport, isRetired, type StoryDialog } from './review-state';
import { DiscardDialog, RestoreDialog, RetireDialog, SignDialog } from './story-dialogs';
import { UnsavedTyping } from './unsaved-typing';

const DIALOGS = { approve: ApproveDialog, restore: RestoreDialog, discard: DiscardDialog, sign: SignDialog };

function Pending({ view: { story }, review }: { view: StoryView; review: LockReview }): ReactNode {
  const { approval, difference, blockers, deferrable } = review;
  const somethingToShow =
    awaitsApproval(review) && difference && (approval || difference.scenarios.length > 0);
  return (
    <>
      {blockers.length > 0 && (
        <Section title={awaitsApproval(review) ? 'Needed before approval' : 'Changed since the approval'}>
          <BlockerList story={story.id} blockers={blockers} />
        </Section>
      )}
      {deferrable.length > 0 && (
        <Section title="Still open">
          <BlockerList story={story.id} blockers={deferrable} />
        </Section>
      )}
      {somethingToShow && review.caveats.length > 0 && (
        <Section title="Worth a look first">
          <Caveats review={review} linked />
        </Section>
      )}
      {somethingToShow && (
        <Section title={approval ? 'What changes' : 'What you approve'}>
          <DifferenceView difference={difference} language={story.language} first={!approval} />
        </Section>
      )}
    </>
  );
}

export function ApproveTab({ view }: { view: StoryView }): ReactNode {
  const { id: story, language } = view.story;
  const { data: review, failure } = useCoreQuery('lock.review', { story });
  const exporting = review && awaitsExport(review);
  const preview = useCoreQuery('lock.previewExport', exporting ? { stories: [story] } : null);
  const [asked, setAsked] = useState<StoryDialog>();
  const [retiring, setRetiring] = useState<{ scenario?: LockReview['scenarios'][number] }>();
  const Asked = asked && DIALOGS[asked];
  return (
    <div className="page">
      <FailureNotice failure={failure} />
      {review && (
        <>
          <NextStep review={review} plan={preview.data} onAsk={setAsked} />
          <UnsavedTyping story={story} />
          {review.approval && <WriteBack story={view.story} />}
          <SpacingNotice stories={[story]} failing={review.uncovered.length > 0} />
          {review.uncovered.length + review.reworded.length > 0 && (
            <Section title="Changed outside the app">
              <ProblemList problems={review.uncovered} />
              <ProblemList problems={review.reworded} tone="orange" />
            </Section>
          )}
          {!isRetired(review) && <Pending view={view} review={review} />}
          {exporting && (
            <Section title="Export preview">
              <FailureNotice failure={preview.failure} />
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

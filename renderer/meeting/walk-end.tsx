import { RotateCcw } from 'lucide-react';
import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { isWaiting, ranked } from '../../shared/story/question';
import { plural } from '../../shared/text/plural';
import { ApproveTab } from '../approvals/approve-tab';
import { WaitingQuestions } from '../map/lesser-questions';
import { Button } from '../ui/button';
import { Notice } from '../ui/notice';

/** The approval, below whatever was passed over on the way to it. */
export function WalkEnd({
  view,
  left,
  onAgain,
}: {
  view: StoryView;
  left: number;
  onAgain: () => void;
}): ReactNode {
  return (
    <div className="walk-end stack">
      {left > 0 && (
        <Notice
          actions={
            <Button small icon={RotateCcw} onClick={onAgain}>
              Go through {left === 1 ? 'it' : 'them'} again
            </Button>
          }
        >
          {plural(left, 'decision was', 'decisions were')} skipped or parked.
        </Notice>
      )}
      <WaitingQuestions story={view.story} items={ranked(view.story.questions.filter(isWaiting))} />
      <ApproveTab view={view} />
    </div>
  );
}

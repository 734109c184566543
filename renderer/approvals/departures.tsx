import { PencilLine, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { canAmend, isDrift } from '../gate/drift';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { amendOutcome, type StoryDialog } from './review-state';

interface Props {
  review: LockReview;
  onAsk: (dialog: StoryDialog) => void;
}

/** The feature file or the records are not as approved, whether that fails the gate or not. */
export function Drifted({ review: { story, uncovered, reworded }, onAsk }: Props): ReactNode {
  const { busy, failure, run } = useAction();
  const amend = async (): Promise<void> => {
    const { stories } = await call('lock.amend', { stories: [story] });
    toast(amendOutcome(stories[0]));
  };
  const problems = [...uncovered, ...reworded];
  const actions = (
    <>
      {problems.some(isDrift) && <Button onClick={() => onAsk('restore')}>Restore the approved text…</Button>}
      {problems.some(canAmend) && (
        <Button busy={busy} onClick={() => run(amend)}>
          Review as an amendment
        </Button>
      )}
      {problems.some(({ kind }) => kind === 'unsigned') && (
        <Button onClick={() => onAsk('sign')}>Sign…</Button>
      )}
    </>
  );
  const title = uncovered.some(isDrift)
    ? 'The feature file is no longer what was approved'
    : 'The approval needs attention';
  return (
    <>
      {uncovered.length > 0 ? (
        <Banner tone="red" icon={TriangleAlert} title={title} actions={actions}>
          The team’s checks fail until this is settled.
        </Banner>
      ) : (
        <Banner
          tone="orange"
          icon={PencilLine}
          title="The words around the scenarios were changed"
          actions={actions}
        >
          The team’s checks let this pass, but developers and coding agents read it.
        </Banner>
      )}
      <FailureNotice failure={failure} />
    </>
  );
}

/** The story no longer holds all that was approved. */
export function Lost({ review: { lost }, onAsk }: Props): ReactNode {
  return (
    <Banner
      tone="orange"
      icon={TriangleAlert}
      title={`${plural(lost.length, 'approved scenario is', 'approved scenarios are')} missing from the story`}
      actions={<Button onClick={() => onAsk('restore')}>Restore the approved text…</Button>}
    >
      Nobody retired {lost.map((name) => `“${name}”`).join(', ')}. A merge can cause this.
    </Banner>
  );
}

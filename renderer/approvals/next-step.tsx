import { CircleCheck, CircleDot, CircleOff, FileOutput, Lock, PencilLine, Stamp } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ExportPlan, LockReview } from '../../shared/lock/views';
import { describeCount } from '../../shared/status/describe-points';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { Banner } from '../ui/banner';
import { Button } from '../ui/button';
import { FailureNotice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { Drifted, Lost } from './departures';
import { countChanges } from './difference-view';
import { onlyLintRefuses } from './export-preview';
import { DEEDS } from './history';
import { awaitsApproval, awaitsExport, isRetired, type StoryDialog } from './review-state';

interface Props {
  review: LockReview;
  plan?: ExportPlan;
  onAsk: (dialog: StoryDialog) => void;
}

function ToApprove({ review, onAsk }: Props): ReactNode {
  const { approval, difference, blockers, deferrable } = review;
  const open = blockers.length + deferrable.length;
  const actions = (
    <>
      {approval && <Button onClick={() => onAsk('discard')}>Discard…</Button>}
      <Button
        variant={open === 0 ? 'primary' : undefined}
        icon={Stamp}
        disabled={blockers.length > 0}
        onClick={() => onAsk('approve')}
      >
        {blockers.length === 0 && deferrable.length > 0 ? 'Defer and approve…' : 'Approve…'}
      </Button>
    </>
  );
  if (open > 0) {
    return (
      <Banner tone="yellow" icon={CircleDot} title={describeCount(open)} actions={actions}>
        {blockers.length > 0
          ? 'What is left open, a developer or a coding agent has to guess.'
          : 'Settle what you can. The rest can wait, if you say why.'}
      </Banner>
    );
  }
  return approval && difference ? (
    <Banner tone="orange" icon={PencilLine} title="An amendment waits for approval" actions={actions}>
      {countChanges(difference)}.{' '}
      {review.problems.length > 0
        ? 'The team’s checks fail until the feature file is approved or restored.'
        : 'Until you approve, the earlier approval holds.'}
    </Banner>
  ) : (
    <Banner tone="blue" icon={CircleCheck} title="Ready to approve" actions={actions}>
      {review.caveats.length > 0
        ? 'Nothing blocks it, but some points below are worth a look.'
        : 'Nothing is open.'}{' '}
      Read the scenarios once more: they are what gets built.
    </Banner>
  );
}

function ToExport({ review: { story, problems, uncovered }, plan }: Props): ReactNode {
  const { busy, failure, run } = useAction();
  const ignoreLint = plan !== undefined && onlyLintRefuses(plan);
  const write = async (): Promise<void> => {
    await call('lock.export', { stories: [story], ignoreLint });
    toast('Exported and locked.');
  };
  const button = (
    <Button
      variant={ignoreLint ? undefined : 'primary'}
      icon={FileOutput}
      busy={busy}
      disabled={!plan || (plan.refusals.length > 0 && !ignoreLint)}
      onClick={() => run(write)}
    >
      {ignoreLint ? 'Export anyway' : 'Export'}
    </Button>
  );
  return (
    <>
      <Banner tone="purple" icon={Stamp} title="Approved, and ready to export" actions={button}>
        Exporting writes the feature file into the repository and locks each scenario.
        {problems.length > uncovered.length && ' The team’s checks fail until then.'}
      </Banner>
      <FailureNotice failure={failure} />
    </>
  );
}

function Settled({ review, onAsk }: Props): ReactNode {
  const { approval, scenarios, file } = review;
  const deed = approval && (
    <>
      {DEEDS[approval.kind]} by {approval.by} <TimeAgo at={approval.at} />.
    </>
  );
  return isRetired(review) ? (
    <Banner
      tone="neutral"
      icon={CircleOff}
      title="This story is retired"
      actions={<Button onClick={() => onAsk('approve')}>Bring it back…</Button>}
    >
      {deed} {approval?.reason}
    </Banner>
  ) : (
    <Banner tone="green" icon={Lock} title={`${plural(scenarios.length, 'scenario')} locked`}>
      <code className="verbatim">{file}</code> is the approved text. To amend it, edit the story.
    </Banner>
  );
}

/** A banner for each step that the story is waiting for. */
export function NextStep(props: Props): ReactNode {
  const { review } = props;
  const [drifted, lost] = [review.uncovered.length + review.reworded.length > 0, review.lost.length > 0];
  if (!drifted && !lost && !awaitsApproval(review) && !awaitsExport(review)) return <Settled {...props} />;
  return (
    <div className="stack">
      {drifted && <Drifted {...props} />}
      {lost && <Lost {...props} />}
      {awaitsApproval(review) && <ToApprove {...props} />}
      {awaitsExport(review) && <ToExport {...props} />}
    </div>
  );
}

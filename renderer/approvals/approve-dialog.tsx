import { useState, type ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { describeCount } from '../../shared/status/describe-points';
import { plural } from '../../shared/text/plural';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { SigningDialog } from '../gate/confirm-dialog';
import { Checkbox, TextArea } from '../ui/fields';
import { firstFew, Sentences } from '../ui/lists';
import { Notice } from '../ui/notice';
import { Caveats } from './caveats';
import { countChanges, DifferenceView } from './difference-view';
import { isRetired } from './review-state';
import { UnsavedTyping } from './unsaved-typing';

export function ApproveDialog(props: {
  review: LockReview;
  language: string;
  onClose: () => void;
}): ReactNode {
  // Only what was on screen when the dialog opened may be approved, whatever has changed on disk since.
  const [review] = useState(props.review);
  const { story, fingerprint, difference, approval, needsReason, deferrable, pendingTag } = review;
  const returning = isRetired(review);
  const going = difference?.scenarios.filter(({ change }) => change === 'retired') ?? [];
  const { name, isAccountName } = useProfile();
  const form = useKeptForm(`approve ${story}`);
  const [reason, setReason] = form.field('reason', '');
  const [deferOpen, setDeferOpen] = form.field('deferOpen', '');
  const [pending, setPending] = useState(true);
  const approve = async (signer: { passphrase?: string }): Promise<string> => {
    const done = await call('lock.approve', {
      ...{ story, fingerprint, pending, ...signer },
      reason: reason.trim() || undefined,
      deferOpen: deferOpen.trim() || undefined,
    });
    if (!done.approval) return 'There was nothing new to approve.';
    return done.approval.exported ? 'Approved and locked.' : 'Approved.';
  };
  const what =
    approval && difference ? countChanges(difference) : plural(difference?.scenarios.length ?? 0, 'scenario');
  return (
    <SigningDialog
      wide={returning}
      title={returning ? 'Bring this story back' : approval ? 'Approve the amendment' : 'Approve this story'}
      description={`You approve ${what}${isAccountName ? '' : ` as ${name}`}. The record is kept for good; a later change is an amendment.`}
      confirm="Approve"
      disabled={(needsReason && !reason.trim()) || (deferrable.length > 0 && !deferOpen.trim())}
      form={form}
      work={approve}
      onClose={props.onClose}
    >
      {needsReason && (
        <TextArea
          label={
            returning
              ? 'Why does it hold again?'
              : review.onlyAdds
                ? 'Why is this added?'
                : 'Why was the old expectation wrong?'
          }
          required
          value={reason}
          onChange={setReason}
        />
      )}
      {deferrable.length > 0 && (
        <>
          <div className="stack tight">
            <strong>{describeCount(deferrable.length)}</strong>
            <Sentences of={firstFew(deferrable.map(({ message }) => message))} />
          </div>
          <TextArea
            label={deferrable.length === 1 ? 'Why can this wait?' : 'Why can these wait?'}
            hint="Developers see the open points and your reason in the feature file."
            required
            value={deferOpen}
            onChange={setDeferOpen}
          />
        </>
      )}
      {returning && difference && (
        <DifferenceView difference={difference} language={props.language} first folded />
      )}
      {going.length > 0 && (
        <Notice tone="orange" title={`This retires ${plural(going.length, 'scenario')}`}>
          <Sentences of={going.map((one) => one.name || 'Unnamed scenario')} />
        </Notice>
      )}
      <UnsavedTyping story={story} />
      <Caveats review={review} />
      {pendingTag && difference?.scenarios.some(({ change }) => change !== 'retired') && (
        <Checkbox
          label={`Mark these scenarios ${pendingTag}`}
          hint="The tag keeps the build green until they have code."
          checked={pending}
          onChange={setPending}
        />
      )}
    </SigningDialog>
  );
}

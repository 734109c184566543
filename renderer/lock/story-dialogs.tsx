import { useState, type ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { call } from '../app/call';
import { useQuery } from '../app/use-query';
import { TextArea } from '../ui/fields';
import { Section } from '../ui/layout';
import { ConfirmDialog, SigningDialog } from './confirm-dialog';
import { countChanges, DifferenceView } from './difference-view';
import { DEEDS } from './history';

interface Props {
  review: LockReview;
  onClose: () => void;
}

/** Retires one scenario, or without one the whole story. */
export function RetireDialog({
  review,
  scenario,
  onClose,
}: Props & { scenario?: { id: string; name: string } }): ReactNode {
  const [reason, setReason] = useState('');
  const retire = async (signer: { passphrase?: string }): Promise<string> => {
    await call('lock.retire', {
      story: review.story,
      scenarios: scenario ? [scenario.id] : [],
      reason,
      ...signer,
    });
    return 'Retired.';
  };
  const going = scenario ? `“${scenario.name}”` : `Its ${plural(review.scenarios.length, 'scenario')}`;
  return (
    <SigningDialog
      title={scenario ? 'Retire this scenario' : 'Retire this story'}
      description={`${going} will leave ${review.file} at once. The history keeps the text.`}
      confirm="Retire"
      danger
      disabled={!reason.trim()}
      work={retire}
      onClose={onClose}
    >
      <TextArea label="Why does it no longer hold?" required value={reason} onChange={setReason} />
    </SigningDialog>
  );
}

export function RestoreDialog({ review: { story, file }, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title="Restore the approved text"
      confirm="Restore"
      work={() => call('lock.restore', { stories: [story] }).then(() => 'The approved text is back.')}
      onClose={onClose}
    >
      <p>
        The changes to <code className="verbatim">{file}</code> that nobody approved will be lost, unless they
        are in git.
      </p>
    </ConfirmDialog>
  );
}

export function DiscardDialog({ review: { story, difference }, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title="Discard the amendment"
      confirm="Discard"
      danger
      work={() => call('lock.discardAmendment', { story }).then(() => 'The story is as it was approved.')}
      onClose={onClose}
    >
      <p>The story goes back to what was approved{difference && `, without ${countChanges(difference)}`}.</p>
    </ConfirmDialog>
  );
}

/** Vouches for a story's approvals that no approver has signed. */
export function SignDialog({
  review: { story },
  language,
  onClose,
}: Props & { language: string }): ReactNode {
  const unsigned = useQuery('lock.history', { story }).data?.filter(({ signedBy }) => !signedBy);
  return (
    <SigningDialog
      wide
      title="Sign these approvals"
      description="Anyone could have written an unsigned approval. Sign only what you mean to approve."
      disabled={!unsigned}
      confirm="Sign"
      work={(signer) =>
        call('lock.sign', { stories: [story], ...signer }).then(
          ({ approvals }) => `Signed ${plural(approvals, 'approval')}.`,
        )
      }
      onClose={onClose}
    >
      {unsigned?.map(({ id, kind, by, reason, difference }) => (
        <Section key={id} title={`${DEEDS[kind]} in the name of ${by}`} hint={reason}>
          <DifferenceView difference={difference} language={language} />
        </Section>
      ))}
    </SigningDialog>
  );
}

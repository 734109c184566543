import { useState, type ReactNode } from 'react';
import type { LockReview } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { ConfirmDialog, SigningDialog } from '../gate/confirm-dialog';
import { TextArea } from '../ui/fields';
import { Section } from '../ui/layout';
import { Sentences } from '../ui/lists';
import { countChanges, DifferenceView } from './difference-view';
import { DEEDS } from './history';
import { retiringEffect } from './review-state';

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
  const form = useKeptForm(`retire ${review.story} ${scenario?.id ?? ''}`);
  const [reason, setReason] = form.field('reason', '');
  // Only the scenarios that the dialog names may go, whatever has been approved since.
  const [named] = useState<{ id: string; name: string }[]>(scenario ? [scenario] : review.scenarios);
  const retire = async (signer: { passphrase?: string }): Promise<string> => {
    await call('lock.retire', {
      story: review.story,
      scenarios: named.map(({ id }) => id),
      reason,
      ...signer,
    });
    return 'Retired.';
  };
  const going = scenario ? `“${scenario.name}”` : `Its ${plural(named.length, 'scenario')}`;
  return (
    <SigningDialog
      title={scenario ? 'Retire this scenario' : 'Retire this story'}
      description={`${retiringEffect(review, going, named.length)} The history keeps the text.`}
      confirm="Retire"
      danger
      disabled={!reason.trim()}
      form={form}
      work={retire}
      onClose={onClose}
    >
      <TextArea label="Why does it no longer hold?" required value={reason} onChange={setReason} />
      {!scenario && <Sentences of={named.map(({ name }) => name || 'Unnamed scenario')} />}
    </SigningDialog>
  );
}

export function RestoreDialog({
  review: { story, file, lost, problems, reworded },
  onClose,
}: Props): ReactNode {
  const restore = async (): Promise<string> => {
    const { files, retiring } = await call('lock.restore', { stories: [story] });
    if (files.length === 0) return 'There was nothing to restore.';
    const names = retiring.map(({ name }) => `“${name}”`).join(', ');
    return `The approved text is back.${names && ` The pending amendment would still retire ${names}.`}`;
  };
  return (
    <ConfirmDialog title="Restore the approved text" confirm="Restore" work={restore} onClose={onClose}>
      {lost.length > 0 && <p>The story gets {plural(lost.length, 'approved scenario')} back.</p>}
      {problems.length + reworded.length > 0 && (
        <p>
          The changes to <code className="verbatim">{file}</code> that nobody approved will be lost, unless
          they are in git.
        </p>
      )}
    </ConfirmDialog>
  );
}

export function DiscardDialog({ review: { story, difference }, onClose }: Props): ReactNode {
  return (
    <ConfirmDialog
      title="Discard the amendment"
      confirm="Discard"
      danger
      work={() =>
        call('lock.discardAmendment', { story }).then(
          () => 'Discarded the amendment. The draft is kept as it is.',
        )
      }
      onClose={onClose}
    >
      <p>The story goes back to what was approved{difference && `, without ${countChanges(difference)}`}.</p>
      <p className="muted">The draft is kept. Cards that it no longer agrees with show as stale.</p>
    </ConfirmDialog>
  );
}

/** Vouches for a story's approvals that no approver has signed. */
export function SignDialog({
  review: { story },
  language,
  onClose,
}: Props & { language: string }): ReactNode {
  const unsigned = useCoreQuery('lock.history', { story }).data?.filter(({ signedBy }) => !signedBy);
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

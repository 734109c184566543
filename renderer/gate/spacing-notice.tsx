import { useState, type ReactNode } from 'react';
import type { Respaced } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';
import { useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { DiffView } from '../ui/diff-view';
import { TextArea } from '../ui/fields';
import { Fold, Rows } from '../ui/lists';
import { Notice } from '../ui/notice';
import { SigningDialog } from './confirm-dialog';

const counted = ({ stories }: Respaced): string =>
  plural(stories.flatMap(({ scenarios }) => scenarios).length, 'scenario');

function SpacingDialog(props: { stories: string[]; review: Respaced; onClose: () => void }): ReactNode {
  const { stories, review } = props;
  const { name, isAccountName } = useProfile();
  const form = useKeptForm('spacing');
  const [reason, setReason] = form.field('reason', '');
  const approve = async (signer: { passphrase?: string }): Promise<string> => {
    const { fingerprint } = review;
    const done = await call('lock.approveSpacing', { stories, reason, fingerprint, ...signer });
    if (done.stories.length === 0) return 'There was nothing new to approve.';
    return `Approved and locked the new spacing in ${counted(done)}.`;
  };
  const rows = review.stories.flatMap(({ title, scenarios }) => scenarios.map((one) => ({ title, ...one })));
  return (
    <SigningDialog
      wide
      title="Approve the new spacing"
      description={`You approve the spacing of the doc strings in ${counted(review)}${isAccountName ? '' : ` as ${name}`}, and nothing else.`}
      confirm="Approve"
      disabled={!reason.trim()}
      form={form}
      work={approve}
      onClose={props.onClose}
    >
      <Rows>
        {rows.map(({ id, title, name: scenario, before, after }, at) => (
          <li key={id}>
            <Fold
              open={at === 0}
              summary={
                <>
                  <strong className="grow">{scenario || 'Unnamed scenario'}</strong>
                  <span className="muted small">{title}</span>
                </>
              }
            >
              <DiffView label={`Changes to ${scenario}`} before={before} after={after} />
            </Fold>
          </li>
        ))}
      </Rows>
      <TextArea label="Why did the spacing change?" rows={2} required value={reason} onChange={setReason} />
    </SigningDialog>
  );
}

/** Offers one approval for all the doc strings that a formatter has re-spaced: in these stories, or else in all. */
export function SpacingNotice({
  stories = [],
  failing,
}: {
  stories?: string[];
  failing: boolean;
}): ReactNode {
  const { data } = useCoreQuery('lock.reviewSpacing', failing ? { stories } : null);
  // Only what was on screen when the dialog opened may be approved.
  const [shown, setShown] = useState<Respaced>();
  return (
    <>
      {data && data.stories.length > 0 && (
        <Notice
          tone="orange"
          title={`Doc strings are spaced differently in ${counted(data)}`}
          actions={
            <Button small onClick={() => setShown(data)}>
              Approve the new spacing…
            </Button>
          }
        >
          A formatter may have done this. It counts, because a step gets that text as it is written.
        </Notice>
      )}
      {shown && <SpacingDialog stories={stories} review={shown} onClose={() => setShown(undefined)} />}
    </>
  );
}

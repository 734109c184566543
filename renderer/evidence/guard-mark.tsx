import { type ReactNode } from 'react';
import { describeMarker } from '../../shared/evidence/guard-mark';
import type { ScenarioEvidence } from '../../shared/evidence/story-evidence';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { SigningDialog } from '../gate/confirm-dialog';
import { Button } from '../ui/button';
import { TextArea } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';

export function GuardDialog(props: { scenario: ScenarioEvidence; onClose: () => void }): ReactNode {
  const { scenario, onClose } = props;
  const form = useKeptForm(`guard ${scenario.id}`);
  const [reason, setReason] = form.field('reason', '');
  const work = async ({ passphrase }: { passphrase?: string }): Promise<string> => {
    const { scenarios } = await call('evidence.guard', { scenarios: [scenario.id], reason, passphrase });
    const guard = scenarios[0]?.guard;
    return guard ? `Marked by ${describeMarker(guard)}.` : 'The scenario changed meanwhile, and has no mark.';
  };
  return (
    <SigningDialog
      title="Does it guard unchanged behaviour?"
      description={`If “${scenario.name}” says what the product already did, passing on an old build is no failure. The mark shows your name, and ends when the scenario is amended.`}
      confirm="Mark it"
      form={form}
      work={work}
      onClose={onClose}
    >
      <TextArea label="What must stay as it is" required rows={2} value={reason} onChange={setReason} />
    </SigningDialog>
  );
}

export function GuardNotice({ scenario: { id, guard } }: { scenario: ScenarioEvidence }): ReactNode {
  const { busy, failure, run } = useAction();
  if (!guard) return null;
  const unmark = (): void => run(async () => void (await call('evidence.unguard', { scenarios: [id] })));
  const remove = (
    <Button small busy={busy} onClick={unmark}>
      Remove the mark
    </Button>
  );
  return (
    <>
      <Notice tone="blue" title="Guards unchanged behaviour" actions={remove}>
        {guard.reason}
        <div className="muted small">Marked by {describeMarker(guard)}</div>
      </Notice>
      <FailureNotice failure={failure} />
    </>
  );
}

import { KeyRound, UserMinus, UserPlus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Approver, KeyRing } from '../../shared/lock/views';
import { call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { Badge } from '../ui/badge';
import { Button, CopyButton, IconButton } from '../ui/button';
import { Section } from '../ui/layout';
import { Rows } from '../ui/lists';
import { Menu } from '../ui/menu';
import { FailureNotice, Notice } from '../ui/notice';
import { TimeAgo } from '../ui/time-ago';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';
import { AddApproverDialog, describeNewKey, KeyDialog, RemoveApproverDialog } from './key-dialogs';
import { EndDialog, MoveDialog, SettleDialog } from './settle-dialogs';

/** What this user still needs in order to sign. */
function OwnKey({
  ring,
  onAsk,
  onMade,
}: {
  ring: KeyRing;
  onAsk: () => void;
  onMade: () => void;
}): ReactNode {
  const { mine, approvers, newKeyProtection } = ring;
  const { busy, failure, run } = useAction();
  if (mine?.approver) return null;
  if (mine && approvers.length > 0) {
    const copy = (
      <CopyButton small text={mine.publicKey}>
        Copy my public key
      </CopyButton>
    );
    return (
      <Notice tone="blue" title="You are not an approver yet" actions={copy}>
        Send this public key to an approver, who can add you:{' '}
        <code className="verbatim">{mine.publicKey}</code>
      </Notice>
    );
  }
  const makeAtOnce = async (): Promise<void> => {
    toast(describeNewKey(await call('lock.createKey', {})));
    onMade();
  };
  const make = (
    <Button
      small
      icon={KeyRound}
      busy={busy}
      onClick={(mine?.protection ?? newKeyProtection) === 'keyring' ? () => run(makeAtOnce) : onAsk}
    >
      {mine ? 'Sign with my key' : 'Make my key'}
    </Button>
  );
  return (
    <>
      {approvers.length === 0 ? (
        <Notice tone="orange" title="Approvals are not signed" actions={make}>
          Anyone can write one, a coding agent too. The first key signs the locks so far, and from then on
          only an approver can approve.
        </Notice>
      ) : (
        <Notice title="You have no key on this computer" actions={make}>
          You need one only to approve.
        </Notice>
      )}
      <FailureNotice failure={failure} />
    </>
  );
}

export function Approvers(): ReactNode {
  const { data: ring, failure, reload } = useCoreQuery('lock.keys', {});
  const [asked, setAsked] = useState<'key' | 'add' | 'afresh' | 'settle' | 'move' | 'end' | Approver>();
  // A key is kept outside the workspace, where no change is noticed.
  const close = (): void => {
    setAsked(undefined);
    reload();
  };
  const mayChange = ring?.mine?.approver;
  const actions = Boolean(ring?.approvers.length) && (
    <>
      {mayChange && (
        <Button icon={UserPlus} onClick={() => setAsked('add')}>
          Add an approver…
        </Button>
      )}
      <Menu
        label="More about approvers"
        items={[
          { label: 'Settle a revert…', onSelect: () => setAsked('settle') },
          { label: 'Sign a move…', onSelect: () => setAsked('move') },
          { label: 'End this workspace…', danger: true, onSelect: () => setAsked('end') },
          { label: 'Every key is lost…', danger: true, onSelect: () => setAsked('afresh') },
        ]}
      />
    </>
  );
  return (
    <Section title="Approvers" hint="The people whose signature makes an approval count." actions={actions}>
      <FailureNotice failure={failure} />
      {ring && (
        <>
          <Rows>
            {ring.approvers.map((approver) => (
              <li key={approver.id} className="row wrap">
                <KeyRound />
                <span className="grow row wrap">
                  <strong className="verbatim">{approver.name}</strong>
                  {approver.mine && <Badge tone="accent">You</Badge>}
                </span>
                <span className="muted small">
                  Added by {approver.addedBy} <TimeAgo at={approver.at} />
                </span>
                <code className="muted" title="The key’s fingerprint">
                  {approver.id}
                </code>
                {mayChange && ring.approvers.length > 1 && (
                  <IconButton
                    small
                    icon={UserMinus}
                    label={`Remove ${approver.name}`}
                    onClick={() => setAsked(approver)}
                  />
                )}
              </li>
            ))}
          </Rows>
          {mayChange && ring.approvers.length === 1 && (
            <p className="muted small">Add a second approver, so that a lost key locks nobody out.</p>
          )}
          <OwnKey ring={ring} onAsk={() => setAsked('key')} onMade={reload} />
          {(asked === 'key' || asked === 'afresh') && (
            <KeyDialog ring={ring} afresh={asked === 'afresh'} onClose={close} />
          )}
          {asked === 'add' && <AddApproverDialog onClose={close} />}
          {asked === 'settle' && <SettleDialog onClose={close} />}
          {asked === 'move' && <MoveDialog onClose={close} />}
          {asked === 'end' && <EndDialog onClose={close} />}
          {typeof asked === 'object' && <RemoveApproverDialog approver={asked} onClose={close} />}
        </>
      )}
    </Section>
  );
}

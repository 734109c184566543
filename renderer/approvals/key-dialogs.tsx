import { useState, type ReactNode } from 'react';
import { describeAddition } from '../../shared/api/key-reports';
import type { Approver, KeyRing } from '../../shared/lock/views';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { ConfirmDialog, SigningDialog } from '../gate/confirm-dialog';
import { TextArea, TextField } from '../ui/fields';
import { Notice } from '../ui/notice';

interface Props {
  ring: KeyRing;
  onClose: () => void;
}

export function describeNewKey({ mine }: KeyRing): string {
  return mine?.approver
    ? 'You are an approver now, and the locks are signed.'
    : 'Your key is made. Hand its public half to an approver.';
}

/** Makes a key, or with `afresh` starts the list of approvers again with a new one. */
export function KeyDialog({
  ring: { mine, newKeyProtection },
  afresh,
  onClose,
}: Props & { afresh?: boolean }): ReactNode {
  const [passphrase, setPassphrase] = useState('');
  const [again, setAgain] = useState('');
  const reused = afresh ? null : mine;
  const needsPassphrase = (reused?.protection ?? newKeyProtection) === 'passphrase';
  const needsRepeat = needsPassphrase && !reused;
  const differs = needsRepeat && again !== passphrase;
  const make = async (): Promise<string> =>
    describeNewKey(
      await call(afresh ? 'lock.resetKeys' : 'lock.createKey', { passphrase: passphrase || undefined }),
    );
  return (
    <ConfirmDialog
      title={afresh ? 'Start again with a new key' : reused ? 'Sign with your key' : 'Make your key'}
      description={
        needsRepeat &&
        'There is no system key storage here, so a passphrase protects your key. Keep it from coding agents.'
      }
      confirm={afresh ? 'Replace all approvers' : reused ? 'Sign' : 'Make the key'}
      danger={afresh}
      disabled={(needsPassphrase && !passphrase) || differs}
      work={make}
      onClose={onClose}
    >
      {afresh && (
        <Notice tone="orange" title="Only when no approver has a key any more">
          You become the only approver. CI cannot tell this from a takeover and will refuse the change, so a
          repository administrator has to merge it.
        </Notice>
      )}
      {needsPassphrase && (
        <TextField label="Passphrase" type="password" required value={passphrase} onChange={setPassphrase} />
      )}
      {needsRepeat && (
        <TextField
          label="The same again"
          type="password"
          hint={differs && again.length >= passphrase.length && 'The two differ.'}
          required
          value={again}
          onChange={setAgain}
        />
      )}
    </ConfirmDialog>
  );
}

export function AddApproverDialog({ onClose }: Pick<Props, 'onClose'>): ReactNode {
  const form = useKeptForm('approver');
  const [name, setName] = form.field('name', '');
  // Not kept: it may be a private key that was pasted by mistake.
  const [publicKey, setPublicKey] = useState('');
  return (
    <SigningDialog
      title="Add an approver"
      description="They make a key on this screen of their own app, and send you its public half."
      confirm="Add"
      form={form}
      disabled={!name.trim() || !publicKey.trim()}
      work={(signer) =>
        call('lock.addApprover', { name, publicKey, ...signer }).then(({ listedAs }) =>
          describeAddition(name.trim(), listedAs),
        )
      }
      onClose={onClose}
    >
      <TextField label="Name" required value={name} onChange={setName} />
      <TextArea
        label="Public key"
        hint="Make sure that it really comes from them."
        required
        rows={2}
        spellCheck={false}
        value={publicKey}
        onChange={setPublicKey}
      />
    </SigningDialog>
  );
}

export function RemoveApproverDialog({
  approver: { id, name },
  onClose,
}: Pick<Props, 'onClose'> & { approver: Approver }): ReactNode {
  return (
    <SigningDialog
      title={`Remove ${name}`}
      description="This key can approve nothing more. What it has signed stays valid."
      confirm="Remove"
      danger
      work={(signer) =>
        call('lock.removeApprover', { approver: id, ...signer }).then(
          () => `${name} is no longer an approver.`,
        )
      }
      onClose={onClose}
    />
  );
}

import { useState, type ReactNode } from 'react';
import { useApp, useProfile } from '../client/app-state';
import { call } from '../client/call';
import { useKeptForm, type KeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { toast } from '../ui/toasts';
import { useAction } from '../ui/use-action';

interface ConfirmProps<Args extends unknown[] = []> {
  title: string;
  description?: ReactNode;
  /** The button's label. */
  confirm: string;
  danger?: boolean;
  disabled?: boolean;
  wide?: boolean;
  /** What the user types in it. */
  form?: KeptForm;
  /** Resolves with what to tell the user. */
  work: (...args: Args) => Promise<string>;
  onClose: () => void;
  children?: ReactNode;
}

/** Asks before it acts, and stays open with the cause if that fails. */
export function ConfirmDialog({
  confirm,
  danger,
  disabled,
  work,
  form,
  children,
  ...dialog
}: ConfirmProps): ReactNode {
  const { busy, failure, run } = useAction();
  const finish = (): void => {
    form?.finish();
    dialog.onClose();
  };
  const submit = (): void =>
    run(async () => {
      toast(await work());
      finish();
    });
  const footer = (
    <>
      <Button onClick={finish}>Cancel</Button>
      <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={busy} disabled={disabled}>
        {confirm}
      </Button>
    </>
  );
  return (
    <Dialog {...dialog} footer={footer} onSubmit={submit}>
      {form && <KeptNote of={form.key} />}
      {children}
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

/** For what an approver signs: it asks first for their name if it has none, and for whatever their key needs. */
export function SigningDialog({
  work,
  disabled,
  children,
  ...dialog
}: ConfirmProps<[signer: { passphrase?: string }]>): ReactNode {
  const signing = useCoreQuery('lock.keys', {}).data?.signing;
  const [passphrase, setPassphrase] = useState('');
  const profile = useProfile();
  const nameOnly = useKeptForm('signer');
  const form = dialog.form ?? nameOnly;
  const [name, setName] = form.field('signer', '');
  const sign = async (): Promise<string> => {
    if (profile.isAccountName) useApp.setState({ state: await call('workspace.setProfile', { name }) });
    return work({ passphrase: passphrase || undefined });
  };
  const showApprovers = (): void => {
    dialog.onClose();
    go({ screen: 'gate' });
  };
  return (
    <ConfirmDialog
      {...dialog}
      form={form}
      disabled={disabled || signing === 'not-approver' || (profile.isAccountName && !name.trim())}
      work={sign}
    >
      {profile.isAccountName && (
        <TextField
          label="Your name"
          hint={`The app knows you only as “${profile.name}”, this computer’s account. Your name goes on the record, and is saved in Settings.`}
          required
          value={name}
          onChange={setName}
        />
      )}
      {signing === 'passphrase' && (
        <TextField
          label="Passphrase of your key"
          type="password"
          required
          value={passphrase}
          onChange={setPassphrase}
        />
      )}
      {signing === 'not-approver' && (
        <Notice
          tone="orange"
          title="Only an approver can do this"
          actions={
            <Button small onClick={showApprovers}>
              See the approvers
            </Button>
          }
        >
          Ask one of them to do it, or to add your key.
        </Notice>
      )}
      {children}
    </ConfirmDialog>
  );
}

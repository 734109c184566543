import { Plus } from 'lucide-react';
import { useState, type FormEvent, type ReactNode } from 'react';
import { keysOf } from '../../shared/contract/registry';
import { SERVICES, type ServiceName } from '../../shared/trackers/connection';
import { serviceAt } from '../../shared/trackers/links';
import type { Trackers, TrackerStatus } from '../../shared/trackers/views';
import { call } from '../client/call';
import { keptValue, useAddressField, useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { setAnswer, useCoreQuery } from '../client/queries';
import { Button } from '../ui/button';
import { SECRET_NOTES, TestRow } from '../ui/connection';
import { Select, TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';
import { usePastedLink } from './tracker-failure';

async function showSaved(): Promise<void> {
  setAnswer('trackers.list', {}, await call('trackers.list', {}));
}

interface FormProps {
  /** Missing until it is saved. */
  tracker?: TrackerStatus;
  protection: Trackers['protection'];
  /** Whose the token turned out to be. */
  account?: string;
  onTested: (name: string, account: string | undefined) => void;
  onCancel?: () => void;
}

function tokenPlaceholder(tracker: TrackerStatus | undefined): string | undefined {
  if (tracker?.token === 'environment') return `Taken from ${tracker.variable}. Paste another to use that.`;
  return tracker?.token === 'stored' ? SECRET_NOTES.stored : undefined;
}

/** A link that was just pasted starts a form of its own. */
const newTrackerKey = (link: string): string => `new tracker ${link}`;

function TrackerForm({ tracker, protection, account, onTested, onCancel }: FormProps): ReactNode {
  const { link } = usePastedLink();
  const form = useKeptForm(tracker ? `tracker ${tracker.name}` : newTrackerKey(link), onCancel);
  const [service, setService] = form.field('service', tracker?.service ?? serviceAt(link));
  const [address, setAddress] = useAddressField(form, tracker?.address ?? link);
  const [email, setEmail] = form.field('email', tracker?.email ?? '');
  const [token, setToken] = useState('');
  const { busy, failure, run } = useAction();
  const about = SERVICES[service];
  const changed = !tracker || token.trim() !== '' || email.trim() !== (tracker.email ?? '');

  const connect = async (): Promise<void> => {
    if (tracker) onTested(tracker.name, undefined);
    const given = { service, address, email: email.trim() || undefined, token: token.trim() || undefined };
    const tested =
      tracker && !changed
        ? await call('trackers.test', { tracker: tracker.name })
        : await call('trackers.connect', given);
    setToken('');
    await showSaved();
    form.finish();
    onTested(tested.name, tested.account);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    run(connect);
  };
  const remove = (name: string): Promise<void> =>
    call('trackers.remove', { tracker: name }).then(form.finish).then(showSaved);

  return (
    <form className="panel stack" aria-label={tracker?.address ?? 'New tracker'} onSubmit={submit}>
      <KeptNote of={form.key} />
      {tracker ? (
        <div>
          <h3>{about.name}</h3>
          <p className="muted verbatim">{tracker.address}</p>
        </div>
      ) : (
        <>
          <Select label="Tracker" value={service} onChange={(name) => setService(name as ServiceName)}>
            {keysOf(SERVICES).map((name) => (
              <option key={name} value={name}>
                {SERVICES[name].name}
              </option>
            ))}
          </Select>
          <TextField
            label="Address"
            hint={`The ${about.addressOf}’s address, or the link of any ticket in it. The token goes nowhere else.`}
            placeholder={about.address}
            spellCheck={false}
            value={address}
            onChange={setAddress}
          />
        </>
      )}
      {service === 'jira-cloud' && (
        <TextField label="Email address" spellCheck={false} value={email} onChange={setEmail} />
      )}
      <TextField
        type="password"
        label="Token"
        hint={`${about.token} ${SECRET_NOTES[protection]}`}
        placeholder={tokenPlaceholder(tracker)}
        value={token}
        onChange={setToken}
      />
      <TestRow
        saving={changed && 'Test and save'}
        busy={busy}
        disabled={!address.trim() || (!token.trim() && (tracker?.token ?? 'none') === 'none')}
        passed={account && `Connected as ${account}`}
      >
        {tracker && (
          <Button variant="quiet" onClick={() => run(() => remove(tracker.name))}>
            Remove
          </Button>
        )}
        {onCancel && (
          <Button variant="quiet" onClick={form.finish}>
            Cancel
          </Button>
        )}
      </TestRow>
      <FailureNotice failure={failure} />
    </form>
  );
}

export function TrackerSettings(): ReactNode {
  const { data, failure } = useCoreQuery('trackers.list', {});
  const [isAdding, setAdding] = useState(
    () => usePastedLink.getState().link !== '' || keptValue(newTrackerKey('')) !== undefined,
  );
  const closeForm = (): void => {
    usePastedLink.setState({ link: '' });
    setAdding(false);
  };
  const [accounts, setAccounts] = useState<Record<string, string | undefined>>({});
  if (!data) return <FailureNotice failure={failure} />;
  const { trackers, protection } = data;
  const hasForm = isAdding || trackers.length === 0;
  const onTested = (name: string, account?: string): void =>
    setAccounts((all) => ({ ...all, [name]: account }));
  return (
    <Section
      title="Your trackers"
      hint="Pull tickets as stories, and post the result back as a comment. These settings are yours alone."
      actions={
        !hasForm && (
          <Button icon={Plus} onClick={() => setAdding(true)}>
            Add a tracker
          </Button>
        )
      }
    >
      {trackers.map((tracker) => (
        <TrackerForm
          key={tracker.address}
          {...{ tracker, protection, onTested }}
          account={accounts[tracker.name]}
        />
      ))}
      {hasForm && (
        <TrackerForm
          protection={protection}
          onTested={(name, account) => {
            onTested(name, account);
            closeForm();
          }}
          onCancel={trackers.length > 0 ? closeForm : undefined}
        />
      )}
    </Section>
  );
}

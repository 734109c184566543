import { useState, type FormEvent, type ReactNode } from 'react';
import { Failure } from '../../shared/contract/failure';
import {
  DEFAULT_CHOICE,
  endpointSchema,
  type ListedModel,
  type ModelSettings,
  type ModelStatus,
} from '../../shared/story/models';
import { PROVIDERS, type Provider } from '../../shared/story/providers';
import { plural } from '../../shared/text/plural';
import { call } from '../client/call';
import { useAddressField, useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { SECRET_NOTES, TestRow } from '../ui/connection';
import { TextField } from '../ui/fields';
import { FailureNotice } from '../ui/notice';
import { useAction } from '../ui/use-action';

interface Props {
  provider: Provider;
  status: ModelStatus;
  onStatus: (status: ModelStatus) => void;
  onModels: (models: ListedModel[]) => void;
}

function keyHint({ keys, protection }: ModelStatus, provider: Provider): string {
  if (keys[provider] === 'environment')
    return 'A key from the environment is in use. One entered here takes its place.';
  return SECRET_NOTES[protection];
}

function withoutEndpoint(settings: ModelSettings): ModelSettings {
  const seats = Object.entries(settings.seats).filter(([, { provider }]) => PROVIDERS[provider].hosted);
  const choice = PROVIDERS[settings.default.provider].hosted ? settings.default : DEFAULT_CHOICE;
  return { ...settings, default: choice, seats: Object.fromEntries(seats), endpoint: undefined };
}

/** Saves a provider's address and key, and tests them by listing its models. */
export function ConnectionForm({ provider, status, onStatus, onModels }: Props): ReactNode {
  const { settings, keys } = status;
  const isOwn = !PROVIDERS[provider].hosted;
  const [key, setKey] = useState('');
  const form = useKeptForm(`connection ${provider}`);
  const [address, setAddress] = useAddressField(form, settings.endpoint ?? '');
  const [workspace, setWorkspace] = form.field('workspace', settings.anthropicWorkspace ?? '');
  const [found, setFound] = useState<number>();
  const { busy, failure, run } = useAction();
  const newWorkspace = !isOwn && workspace.trim() !== (settings.anthropicWorkspace ?? '');
  const changed =
    key.trim() !== '' || newWorkspace || (isOwn && address.trim() !== (settings.endpoint ?? ''));

  const connect = async (): Promise<void> => {
    setFound(undefined);
    if (isOwn) {
      const { data: endpoint, error } = endpointSchema.safeParse(address.trim());
      if (error) throw new Failure('invalid-input', `Please ${error.issues[0]?.message}.`);
      onStatus(await call('personas.configure', { ...settings, endpoint }));
    }
    if (newWorkspace)
      onStatus(
        await call('personas.configure', { ...settings, anthropicWorkspace: workspace.trim() || undefined }),
      );
    form.finish();
    if (key.trim()) onStatus(await call('personas.setKey', { provider, key }));
    setKey('');
    const models = await call('personas.listModels', { provider });
    onModels(models);
    setFound(models.length);
  };
  const remove = async (): Promise<void> => {
    setFound(undefined);
    onStatus(await call('personas.setKey', { provider, key: null }));
    if (isOwn) onStatus(await call('personas.configure', withoutEndpoint(settings)));
    setAddress('');
    form.finish();
    onModels([]);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    run(connect);
  };
  return (
    <form className="stack" onSubmit={submit}>
      <KeptNote of={form.key} />
      {isOwn && (
        <TextField
          label="Address"
          placeholder="http://localhost:11434/v1"
          spellCheck={false}
          value={address}
          onChange={setAddress}
        />
      )}
      <TextField
        type="password"
        label={isOwn ? 'Key, if it needs one' : 'API key'}
        hint={(!isOwn || key || keys[provider] !== 'none') && keyHint(status, provider)}
        placeholder={keys[provider] === 'stored' ? SECRET_NOTES.stored : undefined}
        value={key}
        onChange={setKey}
      />
      {PROVIDERS[provider].workspaceVariable && (
        <TextField
          label="Workspace id, if the key needs one"
          hint="Only a key that spans several workspaces does. The Claude Console lists it under Settings → Workspaces."
          placeholder="wrkspc_…"
          spellCheck={false}
          value={workspace}
          onChange={setWorkspace}
        />
      )}
      <TestRow
        saving={changed && 'Save and test'}
        busy={busy}
        disabled={isOwn ? !address.trim() : !changed && keys[provider] === 'none'}
        passed={found === undefined ? undefined : `Connected: ${plural(found, 'model')}`}
      >
        {(isOwn ? settings.endpoint : keys[provider] === 'stored') && (
          <Button variant="quiet" onClick={() => run(remove)}>
            {isOwn ? 'Remove the server' : 'Remove the key'}
          </Button>
        )}
      </TestRow>
      <FailureNotice failure={failure} />
    </form>
  );
}

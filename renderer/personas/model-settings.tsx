import { useEffect, useState, type ReactNode } from 'react';
import { BUILT_IN } from '../../shared/story/item';
import type {
  ListedModel,
  ModelChoice,
  ModelSettings as Settings,
  ModelStatus,
} from '../../shared/story/models';
import { SEATS, seatSchema } from '../../shared/story/personas';
import { PROVIDERS, providerSchema, type Provider } from '../../shared/story/providers';
import { attempt, call } from '../client/call';
import { useCoreQuery } from '../client/queries';
import { useInPlace } from '../client/use-in-place';
import { TextField } from '../ui/fields';
import { Section } from '../ui/layout';
import { FailureNotice, Notice } from '../ui/notice';
import { ConnectionForm } from './connection-form';
import { ModelChoiceRow, type ModelLists } from './model-choice';
import './personas.css';

function Limits({
  settings,
  save,
}: {
  settings: Settings;
  save: (change: Partial<Settings>) => void;
}): ReactNode {
  const field = (name: 'timeoutSeconds' | 'maxTokens', label: string, min: number): ReactNode => (
    <TextField
      key={`${name} ${settings[name]}`}
      className="grow"
      type="number"
      min={min}
      label={label}
      placeholder="Automatic"
      defaultValue={settings[name]}
      onBlur={({ target }) => {
        const value = target.value ? Number(target.value) : undefined;
        if (value !== settings[name] && target.reportValidity()) save({ [name]: value });
      }}
    />
  );
  return (
    <details>
      <summary className="muted">Limits</summary>
      <div className="row wrap model-limits">
        {field('timeoutSeconds', 'Seconds to wait for a silent model', 1)}
        {field('maxTokens', 'Longest answer with its reasoning, in tokens', 64)}
      </div>
    </details>
  );
}

function Form({ initial }: { initial: ModelStatus }): ReactNode {
  const [status, setStatus] = useState(initial);
  const [lists, setLists] = useState<ModelLists>({});
  const { settings, reviewers } = status;
  const configure = async (change: Partial<Settings>): Promise<boolean> => {
    const saved = await attempt(call('personas.configure', { ...settings, ...change }));
    if (saved) setStatus(saved);
    return saved !== undefined;
  };
  const save = (change: Partial<Settings>): void => void configure(change);
  const chat = useInPlace('name of own chat', settings.chat ?? '', (name) =>
    configure({ chat: name || undefined }),
  );
  const list = (provider: Provider, models: ListedModel[]): void =>
    setLists((before) => ({ ...before, [provider]: models }));

  useEffect(() => {
    for (const provider of providerSchema.options) {
      const ready = PROVIDERS[provider].hosted
        ? initial.keys[provider] !== 'none'
        : initial.settings.endpoint;
      // Should this fail, the chosen models still show, and testing the connection says why.
      if (ready)
        call('personas.listModels', { provider }).then(
          (models) => list(provider, models),
          () => undefined,
        );
    }
  }, [initial]);

  const usesRules = Object.values(reviewers).every((reviewer) => reviewer === BUILT_IN);
  // A model whose provider has no key will not run, so it is not shown as chosen.
  const running = (choice?: ModelChoice): ModelChoice | undefined =>
    choice && PROVIDERS[choice.provider].hosted && status.keys[choice.provider] === 'none'
      ? undefined
      : choice;
  const fallback = settings.chat ? `No model: ${settings.chat}` : 'No model: built-in rules';
  return (
    <>
      {usesRules && (
        <Notice
          title={
            settings.chat
              ? `The round table runs on ${settings.chat}, by copy and paste`
              : 'The round table runs on built-in rules'
          }
        >
          {settings.endpoint
            ? 'Choose one of your server’s models below to use it.'
            : settings.chat
              ? 'With a key or a server, a round takes one click.'
              : 'They need no key and send nothing anywhere, but they match patterns and miss most gaps. A chat or a model understands the story.'}
        </Notice>
      )}
      <Section
        title="Your own chat"
        hint="No key: you copy one request a round into any chat assistant, and paste its reply back."
      >
        <TextField
          label="Its name"
          hint="With a name here and no model below, rounds go by that chat. Leave it empty for the built-in rules."
          maxLength={60}
          {...chat}
        />
      </Section>
      {providerSchema.options.map((provider) => (
        <Section key={provider} title={PROVIDERS[provider].name} hint={PROVIDERS[provider].hint}>
          <ConnectionForm
            provider={provider}
            status={status}
            onStatus={setStatus}
            onModels={(models) => list(provider, models)}
          />
        </Section>
      ))}
      {(!usesRules || settings.endpoint) && (
        <Section
          title="Who uses which model"
          hint="A blind-spot review gains most from another maker’s model. More effort is slower and costs more."
        >
          <div className="stack tight">
            <ModelChoiceRow
              name="Everyone"
              lists={lists}
              choice={running(settings.default)}
              inherit={running(settings.default) ? undefined : fallback}
              onChange={(choice) => save({ default: choice })}
            />
            {seatSchema.options.map((seat) => {
              const { [seat]: own, ...others } = settings.seats;
              return (
                <ModelChoiceRow
                  key={seat}
                  name={SEATS[seat].name}
                  lists={lists}
                  choice={running(own)}
                  inherit={own && !running(own) ? fallback : 'Same as everyone'}
                  onChange={(choice) => save({ seats: { ...others, ...(choice && { [seat]: choice }) } })}
                />
              );
            })}
          </div>
          <Limits settings={settings} save={save} />
        </Section>
      )}
    </>
  );
}

export function ModelSettings(): ReactNode {
  const { data, failure } = useCoreQuery('personas.status', {});
  return data ? <Form initial={data} /> : <FailureNotice failure={failure} />;
}

import type { ReactNode } from 'react';
import { effortSchema, type Effort, type ListedModel, type ModelChoice } from '../../shared/story/models';
import { PROVIDERS, providerSchema, type Provider } from '../../shared/story/providers';
import { Select } from '../ui/fields';

export type ModelLists = Partial<Record<Provider, ListedModel[]>>;

const EFFORT_NAMES: Record<Effort, string> = {
  low: 'Low',
  medium: 'Medium',
  high: 'High',
  xhigh: 'Extra high',
  max: 'Maximum',
};

interface Props {
  name: string;
  lists: ModelLists;
  choice?: ModelChoice;
  /** Names the option of making no choice here. */
  inherit?: string;
  onChange: (choice?: ModelChoice) => void;
}

/** A model and its effort, as one row of a grid. */
export function ModelChoiceRow({ name, lists, choice, inherit, onChange }: Props): ReactNode {
  const listed = (provider: Provider, model: string): ListedModel | undefined =>
    lists[provider]?.find(({ id }) => id === model);
  const modelsOf = (provider: Provider): Pick<ListedModel, 'id' | 'name'>[] => [
    ...(choice?.provider === provider && !listed(provider, choice.model)
      ? [{ id: choice.model, name: choice.model }]
      : []),
    ...(lists[provider] ?? []),
  ];
  const choose = (value: string): void => {
    if (!value) return onChange();
    const [provider, model] = JSON.parse(value) as [Provider, string];
    // A model rejects an effort that it does not have.
    onChange({
      provider,
      model,
      effort: listed(provider, model)?.efforts?.find((effort) => effort === choice?.effort),
    });
  };
  const efforts = choice ? (listed(choice.provider, choice.model)?.efforts ?? effortSchema.options) : [];
  return (
    <div className="model-choice">
      <span>{name}</span>
      <Select
        hideLabel
        label={`Model for ${name}`}
        value={choice ? JSON.stringify([choice.provider, choice.model]) : ''}
        onChange={choose}
      >
        {inherit && <option value="">{inherit}</option>}
        {providerSchema.options
          .filter((provider) => modelsOf(provider).length > 0)
          .map((provider) => (
            <optgroup key={provider} label={PROVIDERS[provider].name}>
              {modelsOf(provider).map(({ id, name: label }) => (
                <option key={id} value={JSON.stringify([provider, id])}>
                  {label}
                </option>
              ))}
            </optgroup>
          ))}
      </Select>
      {efforts.length > 0 && choice && (
        <Select
          hideLabel
          label={`Effort for ${name}`}
          value={choice.effort ?? ''}
          onChange={(effort) => onChange({ ...choice, effort: (effort as Effort) || undefined })}
        >
          <option value="">Usual effort</option>
          {efforts.map((effort) => (
            <option key={effort} value={effort}>
              {EFFORT_NAMES[effort]} effort
            </option>
          ))}
        </Select>
      )}
    </div>
  );
}

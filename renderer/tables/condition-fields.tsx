import { Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Condition, ConditionType } from '../../shared/story/table';
import { buildAxis } from '../../shared/tables/axis';
import { Button } from '../ui/button';
import { Select, TextField } from '../ui/fields';

const KINDS: Record<ConditionType, { name: string; example?: string }> = {
  boolean: { name: 'Yes or no' },
  enum: { name: 'One of a list', example: 'gold, silver, bronze' },
  integer: { name: 'Whole number', example: 'Any, or such as 0 to 120' },
  decimal: { name: 'Amount or decimal', example: 'Any, or such as over 0' },
  date: { name: 'Date', example: 'Any, or from 2025-01-01' },
  duration: { name: 'Length of time', example: 'Any, or up to 30 days' },
  time: { name: 'Time of day', example: 'Any, or 08:00 to 20:00' },
  text: { name: 'Any text' },
};

/** Why the possible values cannot be read, if they cannot. */
export function domainFault(condition: Condition): string | undefined {
  const fault = buildAxis(condition, []).domainFault;
  return fault && `“${condition.domain}” ${fault}`;
}

export function tidyCondition({ name, type, domain, step }: Condition): Condition {
  return { name: name.trim(), type, domain: domain?.trim() || undefined, step: step?.trim() || undefined };
}

interface Props {
  condition: Condition;
  onChange: (condition: Condition) => void;
  /** In a list of them, from 1. Only the first shows its labels. */
  number?: number;
  autoFocus?: boolean;
}

export function ConditionFields({ condition, onChange, number, autoFocus }: Props): ReactNode {
  const { name, type, domain = '' } = condition;
  const labelled = (label: string): { label: string; hideLabel: boolean } => ({
    label: number && number > 1 ? `${label} ${number}` : label,
    hideLabel: number !== undefined && number > 1,
  });
  return (
    <div className="condition-fields">
      <TextField
        {...labelled('Condition')}
        autoFocus={autoFocus}
        placeholder={number === 1 ? 'Customer is a member' : undefined}
        value={name}
        onChange={(text) => onChange({ ...condition, name: text })}
      />
      <Select
        {...labelled('Kind')}
        value={type}
        onChange={(kind) => onChange({ ...condition, type: kind as ConditionType, domain: undefined })}
      >
        {Object.entries(KINDS).map(([value, kind]) => (
          <option key={value} value={value}>
            {kind.name}
          </option>
        ))}
      </Select>
      <TextField
        {...labelled('Possible values')}
        disabled={!KINDS[type].example && !domain}
        placeholder={type === 'boolean' ? 'Yes, No' : KINDS[type].example}
        value={domain}
        onChange={(text) => onChange({ ...condition, domain: text })}
      />
    </div>
  );
}

export const BLANK_CONDITION: Condition = { name: '', type: 'boolean' };

export function ConditionList(props: {
  conditions: Condition[];
  onChange: (conditions: Condition[]) => void;
}): ReactNode {
  const { conditions, onChange } = props;
  return (
    <div className="stack tight">
      {conditions.map((condition, at) => (
        <ConditionFields
          key={at}
          number={at + 1}
          autoFocus={at > 1}
          condition={condition}
          onChange={(next) => onChange(conditions.map((old, place) => (place === at ? next : old)))}
        />
      ))}
      <div>
        <Button small variant="quiet" icon={Plus} onClick={() => onChange([...conditions, BLANK_CONDITION])}>
          Another condition
        </Button>
      </div>
    </div>
  );
}

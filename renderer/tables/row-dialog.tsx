import { ArrowDown, ArrowUp, Trash2 } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Condition, Outcome } from '../../shared/story/table';
import { outcomeText } from '../../shared/tables/outcomes';
import type { TableEdit } from '../../shared/tables/table-edits';
import {
  conditionWording,
  defaultConditionStep,
  defaultOutcomeStep,
  fill,
  outcomeWording,
} from '../../shared/tables/wording';
import { useKeptForm, type KeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextArea, TextField } from '../ui/fields';
import { Notice } from '../ui/notice';
import { ConditionFields, domainFault, tidyCondition } from './condition-fields';
import type { TableEditor } from './use-table-editor';

interface Props {
  editor: TableEditor;
  side: 'when' | 'then';
  /** One past the last adds a row. */
  at: number;
  onClose: () => void;
}

type FormProps = Props & { form: KeptForm };

function Frame(
  props: FormProps & { name: string; change: TableEdit; fault?: string; children: ReactNode },
): ReactNode {
  const {
    editor: { table, edit, editAndTell },
    form,
    side,
    at,
    name,
    change,
    fault,
    onClose,
    children,
  } = props;
  const [refused, setRefused] = useState(false);
  const rows = side === 'when' ? table.conditions : table.outcomes;
  const noun = side === 'when' ? 'condition' : 'outcome';
  const taken = rows.some(
    (row, place) => place !== at && row.name.toLowerCase() === name.trim().toLowerCase(),
  );
  const objection = !name.trim()
    ? `Give the ${noun} a name.`
    : taken
      ? `Another ${noun} has that name.`
      : fault;
  const save = (...more: TableEdit[]): void => {
    if (objection) return setRefused(true);
    edit(change, ...more);
    form.finish();
  };
  const remove = (): void => {
    editAndTell(`Deleted “${rows[at]?.name}”.`, { type: 'remove-row', side, at });
    form.finish();
  };
  const footer = (
    <>
      {rows[at] && rows.length > 1 && (
        <div className="row grow">
          <Button variant="danger" icon={Trash2} onClick={remove}>
            Delete
          </Button>
          <IconButton
            icon={ArrowUp}
            label="Move up"
            disabled={at === 0}
            onClick={() => save({ type: 'move-row', side, at, to: at - 1 })}
          />
          <IconButton
            icon={ArrowDown}
            label="Move down"
            disabled={at === rows.length - 1}
            onClick={() => save({ type: 'move-row', side, at, to: at + 1 })}
          />
        </div>
      )}
      <Button onClick={form.finish}>Cancel</Button>
      <Button type="submit" variant="primary">
        {rows[at] ? 'Save' : 'Add'}
      </Button>
    </>
  );
  return (
    <Dialog
      title={`${rows[at] ? 'Edit' : 'Add'} ${noun}`}
      footer={footer}
      onSubmit={() => save()}
      onClose={onClose}
    >
      <KeptNote of={form.key} />
      {children}
      {rows[at] && rows.length > 1 && (
        <button type="button" className="link small" onClick={() => save({ type: 'flip-row', side, at })}>
          Make it {side === 'when' ? 'an outcome' : 'a condition'} instead
        </button>
      )}
      {refused && objection && <Notice tone="red">{objection}</Notice>}
    </Dialog>
  );
}

function ConditionDialog(props: FormProps): ReactNode {
  const { editor, at } = props;
  const [condition, setCondition] = props.form.field<Condition>(
    'row',
    editor.table.conditions[at] ?? { name: '', type: 'boolean' },
  );
  const named = { ...condition, name: condition.name.trim() || 'condition' };
  const wording = conditionWording(named);
  const values = wording.choice ?? (condition.type === 'boolean' ? ['yes', 'no'] : ['…']);
  return (
    <Frame
      {...props}
      name={condition.name}
      fault={domainFault(condition)}
      change={{ type: 'put-condition', at, condition: tidyCondition(condition) }}
    >
      <ConditionFields condition={condition} onChange={setCondition} />
      <TextField
        label="Its step in scenarios"
        placeholder={defaultConditionStep(named)}
        value={condition.step ?? ''}
        onChange={(step) => setCondition({ ...condition, step })}
        hint={
          condition.type === 'boolean'
            ? 'Write <is|is not> where yes and no differ.'
            : 'Write <value> where the value goes.'
        }
      />
      <pre className="code-block">
        {values.map((value) => `${wording.acts ? 'When' : 'Given'} ${fill(wording, value)}`).join('\n')}
      </pre>
    </Frame>
  );
}

function OutcomeDialog(props: FormProps): ReactNode {
  const {
    editor: { table },
    at,
  } = props;
  const [outcome, setOutcome] = props.form.field<Outcome>('row', table.outcomes[at] ?? { name: '' });
  const named = { ...outcome, name: outcome.name.trim() || 'outcome' };
  const values = outcome.values?.map((value) => value.trim()).filter(Boolean);
  const tidy = {
    name: outcome.name.trim(),
    values: values?.length ? values : undefined,
    step: outcome.step?.trim() || undefined,
  };
  return (
    <Frame {...props} name={outcome.name} change={{ type: 'put-outcome', at, outcome: tidy }}>
      <TextField label="Outcome" value={outcome.name} onChange={(name) => setOutcome({ ...outcome, name })} />
      <TextArea
        label="Answers to offer"
        hint={
          table.hitPolicy === 'priority'
            ? 'One a line. A higher one wins.'
            : 'One a line. Those in the table are offered anyway.'
        }
        value={outcome.values?.join('\n') ?? ''}
        onChange={(text) => setOutcome({ ...outcome, values: text.split('\n') })}
      />
      <TextField
        label="Its step in scenarios"
        hint="Write <value> where the outcome goes."
        placeholder={defaultOutcomeStep(named)}
        value={outcome.step ?? ''}
        onChange={(step) => setOutcome({ ...outcome, step })}
      />
      <pre className="code-block">
        Then {fill(outcomeWording(named), outcomeText(table.rules[0]?.then[at]) || '…')}
      </pre>
    </Frame>
  );
}

export function RowDialog(props: Props): ReactNode {
  const {
    editor: { table },
    side,
    at,
    onClose,
  } = props;
  const row = (side === 'when' ? table.conditions : table.outcomes)[at];
  const form = useKeptForm(`row ${table.id} ${side} ${row?.name ?? ''}`, onClose);
  return side === 'when' ? (
    <ConditionDialog {...props} form={form} />
  ) : (
    <OutcomeDialog {...props} form={form} />
  );
}

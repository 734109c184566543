import { useState, type ReactNode } from 'react';
import { writtenBy } from '../../shared/story/item';
import type { Condition } from '../../shared/story/table';
import { newTable } from '../../shared/tables/new-table';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { goToStory } from '../client/navigation';
import { editStory } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { Notice } from '../ui/notice';
import { BLANK_CONDITION, ConditionList, domainFault, tidyCondition } from './condition-fields';
import { stampNow } from './table-actions';

function objectionTo(conditions: Condition[]): string | undefined {
  if (conditions.length === 0) return 'Name at least one condition.';
  if (new Set(conditions.map(({ name }) => name.toLowerCase())).size < conditions.length)
    return 'Two conditions have the same name.';
  return conditions.map(domainFault).find(Boolean);
}

export function NewTableDialog({ story, onClose }: { story: string; onClose: () => void }): ReactNode {
  const form = useKeptForm(`new table ${story}`, onClose);
  const [outcome, setOutcome] = form.field('outcome', '');
  const [conditions, setConditions] = form.field('conditions', [BLANK_CONDITION, BLANK_CONDITION]);
  const [objection, setObjection] = useState<string>();
  const create = async (): Promise<void> => {
    const named = conditions.map(tidyCondition).filter(({ name }) => name);
    if (objectionTo(named)) return setObjection(objectionTo(named));
    const table = { ...newTable(outcome.trim(), named, outcome.trim()), ...writtenBy(stampNow()) };
    if (!(await editStory(story, { type: 'put-table', table }))) return;
    form.finish();
    goToStory(story, 'tables', table.id);
  };
  const footer = (
    <>
      <Button onClick={form.finish}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!outcome.trim()}>
        Create table
      </Button>
    </>
  );
  return (
    <Dialog
      title="New table"
      description="Say what it depends on. You are then asked about each combination."
      footer={footer}
      onSubmit={create}
      onClose={onClose}
    >
      <KeptNote of={form.key} />
      <TextField label="What is decided?" placeholder="Delivery fee" value={outcome} onChange={setOutcome} />
      <ConditionList conditions={conditions} onChange={setConditions} />
      {objection && <Notice tone="red">{objection}</Notice>}
    </Dialog>
  );
}

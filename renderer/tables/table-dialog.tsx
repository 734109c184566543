import { type ReactNode } from 'react';
import type { HitPolicy } from '../../shared/story/table';
import { defaultAction } from '../../shared/tables/wording';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Select, TextField } from '../ui/fields';
import type { TableEditor } from './use-table-editor';

export const POLICY_NAMES: Record<HitPolicy, string> = {
  unique: 'Columns must not overlap',
  any: 'Columns may overlap if they agree',
  first: 'The first column wins',
  priority: 'The highest outcome wins',
  collect: 'All that match apply',
  'rule-order': 'All that match apply, in column order',
  'output-order': 'All that match apply, highest first',
};

export function TableDialog({
  editor: { table, edit },
  onClose,
}: {
  editor: TableEditor;
  onClose: () => void;
}): ReactNode {
  const form = useKeptForm(`table ${table.id}`, onClose);
  const [name, setName] = form.field('name', table.name);
  const [action, setAction] = form.field('action', table.action ?? '');
  const [hitPolicy, setHitPolicy] = form.field('hitPolicy', table.hitPolicy);
  const save = (): void => {
    edit({ type: 'details', name: name.trim(), action, hitPolicy });
    form.finish();
  };
  const footer = (
    <>
      <Button onClick={form.finish}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!name.trim()}>
        Save
      </Button>
    </>
  );
  return (
    <Dialog title="Table" footer={footer} onSubmit={save} onClose={onClose}>
      <KeptNote of={form.key} />
      <TextField label="Name" value={name} onChange={setName} />
      <TextField
        label="The When step of its scenarios"
        hint="To word the other steps, click the name of a row."
        placeholder={defaultAction({ ...table, name })}
        value={action}
        onChange={setAction}
      />
      <Select
        label="Where several columns match"
        value={hitPolicy}
        onChange={(policy) => setHitPolicy(policy as HitPolicy)}
      >
        {Object.entries(POLICY_NAMES).map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </Select>
    </Dialog>
  );
}

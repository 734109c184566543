import { useMemo, useState, type ReactNode } from 'react';
import type { TableContent } from '../../shared/story/table';
import type { PreviewedTable, TablePick } from '../../shared/tables/table-files';
import { actionWording } from '../../shared/tables/wording';
import { plural } from '../../shared/text/plural';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { Checkbox, TextField } from '../ui/fields';
import { CompactGrid } from './compact-grid';
import { gridColumns } from './grid-model';

const MOST_COLUMNS = 5;

function Preview({ table }: { table: TableContent }): ReactNode {
  const columns = useMemo(() => gridColumns(table), [table]);
  return <CompactGrid table={table} columns={columns} most={MOST_COLUMNS} />;
}

interface Props {
  /** Absent for pasted cells. */
  file?: string;
  found: PreviewedTable[];
  /** False keeps the dialog open. */
  onAdd: (picks: TablePick[]) => Promise<boolean>;
  onClose: () => void;
}

/** Shows what was read, so that a person picks the tables and names them before any is added. */
export function ImportDialog({ file, found, onAdd, onClose }: Props): ReactNode {
  const several = found.length > 1;
  // By what was read, so that the names come back when the same cells are brought in again.
  const shapes = found.map(({ table }) => [
    table.name,
    ...[...table.conditions, ...table.outcomes].map(({ name }) => name),
  ]);
  const form = useKeptForm(`tables in ${file ?? ''} ${JSON.stringify(shapes)}`, onClose);
  const [choices, setChoices] = form.field(
    'choices',
    found.map(({ table, doubt }, at) => ({ at, name: table.name, wanted: !several || !doubt })),
  );
  const [adding, setAdding] = useState(false);
  const change = (at: number, fields: { name?: string; wanted?: boolean }): void =>
    setChoices(choices.map((choice) => (choice.at === at ? { ...choice, ...fields } : choice)));
  const picks = choices.filter(({ wanted }) => wanted).map(({ at, name }) => ({ at, name: name.trim() }));
  const isReady = !adding && picks.length > 0 && picks.every(({ name }) => name);
  const add = (): void => {
    if (!isReady) return;
    setAdding(true);
    void onAdd(picks)
      .then((isAdded) => isAdded && form.finish())
      .finally(() => setAdding(false));
  };
  const footer = (
    <>
      <Button onClick={form.finish}>Cancel</Button>
      <Button type="submit" variant="primary" disabled={!isReady}>
        {several ? `Add ${plural(picks.length, 'table')}` : 'Add table'}
      </Button>
    </>
  );
  return (
    <Dialog
      wide
      title={file ? `Tables in ${file}` : 'Add the pasted cells as a table'}
      description={
        several ? 'Choose those that belong to this story.' : 'Check how it was read, and give it a name.'
      }
      footer={footer}
      onSubmit={add}
      onClose={onClose}
    >
      <KeptNote of={form.key} />
      {choices.map(({ at, name, wanted }) => {
        const { table, notes, doubt } = found[at] as PreviewedTable;
        const step = name.trim() && actionWording({ ...table, name });
        return (
          <div key={at} className="stack tight import-table" role="group" aria-label={table.name || 'Table'}>
            {several && (
              <Checkbox
                label={table.name || `Table ${at + 1}`}
                hint={
                  doubt ??
                  `${plural(table.conditions.length, 'condition')}, ${plural(table.rules.length, 'column')}`
                }
                checked={wanted}
                onChange={(checked) => change(at, { wanted: checked })}
              />
            )}
            {wanted && (
              <TextField
                label="Name"
                autoFocus={!several}
                placeholder="What it decides, such as Delivery fee"
                hint={step ? `Its scenarios will say “When ${step}”.` : 'Its scenarios will use this name.'}
                value={name}
                onFocus={({ target }) => target.select()}
                onChange={(text) => change(at, { name: text })}
              />
            )}
            <Preview table={table} />
            {[...(doubt && !several ? [doubt] : []), ...notes].map((note) => (
              <p key={note} className="muted small">
                {note.replace(', or use --outcome', '')}
              </p>
            ))}
          </div>
        );
      })}
    </Dialog>
  );
}

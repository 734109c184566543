import { Check, FileUp, ListChecks, Plus, Table2 } from 'lucide-react';
import { useState, type DragEvent, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import type { Table } from '../../shared/story/table';
import { StaleItems } from '../story/stale-card';
import { editAndTell } from '../story/story-actions';
import { OriginLabel } from '../ui/badge';
import { Button } from '../ui/button';
import { pickFiles } from '../ui/files';
import { Empty } from '../ui/layout';
import { ClaimsDialog } from './claims-dialog';
import { NewTableDialog } from './new-table-dialog';
import { ReadBackList } from './read-back';
import { TABLE_FILES } from './table-actions';
import { TableSection } from './table-section';
import { useTableImport } from './use-table-import';
import './tables.css';

function FurtherColumns({ view: { story }, table }: { view: StoryView; table: Table }): ReactNode {
  const decide = (type: 'accept' | 'reject', done: string) => () =>
    void editAndTell(story.id, done, { type, items: [table.id] });
  return (
    <section className="stack tight table-section" aria-label={`Further columns: ${table.name}`}>
      <div className="row wrap">
        <h2>Further columns for “{table.name}”</h2>
        <OriginLabel origin={table.origin} />
        <Button small variant="primary" icon={Check} onClick={decide('accept', 'Added to the table.')}>
          Accept columns
        </Button>
        <Button small onClick={decide('reject', 'Rejected.')}>
          Reject
        </Button>
      </div>
      <ReadBackList story={story} table={table} />
    </section>
  );
}

export function TablesTab({ view, focus }: { view: StoryView; focus?: string }): ReactNode {
  const { id: story } = view.story;
  const tables = notRejected(view.story.tables);
  const ofTables = new Set(
    [...tables, ...view.story.scenarios.filter(({ covers }) => covers)].map(({ id }) => id),
  );
  const [creating, setCreating] = useState(false);
  const [picking, setPicking] = useState(false);
  const { bringIn, preview } = useTableImport(story);
  const onDrop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void bringIn([...event.dataTransfer.files]);
  };

  const actions = (
    <>
      <Button
        variant={tables.length > 0 ? undefined : 'primary'}
        icon={Plus}
        onClick={() => setCreating(true)}
      >
        New table
      </Button>
      {notRejected(view.story.claims).length > 0 && (
        <Button icon={ListChecks} onClick={() => setPicking(true)}>
          Table from claims
        </Button>
      )}
      <Button icon={FileUp} onClick={() => void pickFiles(TABLE_FILES, true).then(bringIn)}>
        Import a file
      </Button>
    </>
  );
  return (
    <div className="page wide tables-page" onDrop={onDrop}>
      {tables.map((table) =>
        table.addsTo ? (
          <FurtherColumns key={table.id} view={view} table={table} />
        ) : (
          <TableSection key={table.id} view={view} saved={table} focus={focus} />
        ),
      )}
      <StaleItems view={view} stale={view.stale.filter(({ item }) => ofTables.has(item))} />
      {tables.length > 0 ? (
        <div className="row wrap">{actions}</div>
      ) : (
        <Empty icon={Table2} title="Find the cases that nobody has decided" actions={actions}>
          When an outcome depends on several conditions, a table shows every combination that is still open.
          You can also paste cells from a spreadsheet, or drop an Excel, CSV, Markdown or DMN file here.
        </Empty>
      )}
      {preview}
      {picking && <ClaimsDialog story={view.story} onClose={() => setPicking(false)} />}
      {creating && <NewTableDialog story={story} onClose={() => setCreating(false)} />}
    </div>
  );
}

import { FileUp, Plus, Table2 } from 'lucide-react';
import { useEffect, useState, type DragEvent, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { notRejected } from '../../shared/story/item';
import { StaleItems } from '../story/stale-card';
import { Button } from '../ui/button';
import { pickFiles } from '../ui/files';
import { isTyping } from '../ui/keyboard';
import { Empty } from '../ui/layout';
import { NewTableDialog } from './new-table-dialog';
import { importTables, TABLE_FILES } from './table-actions';
import { TableSection } from './table-section';
import './tables.css';

export function TablesTab({ view, focus }: { view: StoryView; focus?: string }): ReactNode {
  const { id: story } = view.story;
  const tables = notRejected(view.story.tables);
  const ofTables = new Set(
    [...tables, ...view.story.scenarios.filter(({ covers }) => covers)].map(({ id }) => id),
  );
  const [creating, setCreating] = useState(false);
  const bringIn = async (files: File[]): Promise<void> => {
    for (const file of files) await importTables(story, file);
  };
  const onDrop = (event: DragEvent): void => {
    if (event.dataTransfer.files.length === 0) return;
    event.preventDefault();
    void bringIn([...event.dataTransfer.files]);
  };
  // Cells pasted anywhere but in a grid or a field become a table of their own.
  useEffect(() => {
    const onPaste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData('text/plain') ?? '';
      if (
        isTyping() ||
        document.activeElement?.closest('[role=grid], [role=dialog]') ||
        !text.trim().includes('\n')
      )
        return;
      void importTables(story, new File([text], 'Pasted table'));
    };
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  }, [story]);

  const actions = (
    <>
      <Button
        variant={tables.length > 0 ? undefined : 'primary'}
        icon={Plus}
        onClick={() => setCreating(true)}
      >
        New table
      </Button>
      <Button icon={FileUp} onClick={() => void pickFiles(TABLE_FILES, true).then(bringIn)}>
        Import a file
      </Button>
    </>
  );
  return (
    <div className="page wide tables-page" onDrop={onDrop}>
      {tables.map((table) => (
        <TableSection key={table.id} view={view} saved={table} focus={focus} />
      ))}
      <StaleItems view={view} stale={view.stale.filter(({ item }) => ofTables.has(item))} />
      {tables.length > 0 ? (
        <div className="row wrap">{actions}</div>
      ) : (
        <Empty icon={Table2} title="Find the cases that nobody has decided" actions={actions}>
          When an outcome depends on several conditions, a table shows every combination that is still open.
          You can also paste cells from a spreadsheet, or drop an Excel, CSV, Markdown or DMN file here.
        </Empty>
      )}
      {creating && <NewTableDialog story={story} onClose={() => setCreating(false)} />}
    </div>
  );
}

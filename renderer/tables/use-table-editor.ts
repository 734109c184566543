import { useRef, useState } from 'react';
import type { Table } from '../../shared/story/table';
import type { Settlement } from '../../shared/tables/settle';
import { applyTableEdits, type TableEdit } from '../../shared/tables/table-edits';

import { attempt, call, holdCallsFor } from '../client/call';
import { showView, toastUndo } from '../story/story-actions';
import { stampNow } from './table-actions';

export interface TableEditor {
  /** With the edits that are still being saved. */
  table: Table;
  /** Shows the edits at once, and saves them as one step to undo. */
  edit: (...edits: TableEdit[]) => void;
  /** The same, and says so once it is saved, with a way back. */
  editAndTell: (done: string, ...edits: TableEdit[]) => void;
  /** Gives false, after saying why, when the column could not be settled. */
  settle: (column: string, settlement: Settlement) => Promise<boolean>;
}

const SETTLED = {
  answered: 'Decided.',
  impossible: 'Marked as impossible.',
  'out-of-scope': 'Marked as out of scope.',
  deferred: 'Deferred.',
};

export function useTableEditor(story: string, saved: Table): TableEditor {
  const [ahead, setAhead] = useState<Table>();
  const saving = useRef(0);
  const table = ahead ?? saved;

  const editAndTell = (done: string, ...edits: TableEdit[]): void => {
    if (edits.length === 0) return;
    const stamp = stampNow();
    setAhead((current) => applyTableEdits(current ?? saved, edits, stamp));
    saving.current += 1;
    const save = attempt(call('tables.edit', { story, table: saved.id, edits })).then((view) => {
      if (view) showView(view);
      if (view && done) toastUndo(done);
      if (--saving.current === 0) setAhead(undefined);
    });
    holdCallsFor(save);
  };

  const settle: TableEditor['settle'] = async (column, settlement) => {
    const view = await attempt(call('tables.settle', { story, column, ...settlement }));
    if (!view) return false;
    showView(view);
    toastUndo(SETTLED[settlement.kind]);
    return true;
  };
  return { table, edit: (...edits) => editAndTell('', ...edits), editAndTell, settle };
}

import { useEffect, useState, type ReactNode } from 'react';
import type { Upload } from '../../shared/contract/command';
import type { PreviewedTable, TablePick } from '../../shared/tables/table-files';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { goToStory } from '../client/navigation';
import { showView, toastUndo } from '../story/story-actions';
import { uploadOf } from '../ui/files';
import { isTyping } from '../ui/keyboard';
import { ImportDialog } from './import-dialog';

const PASTED = 'Pasted cells';
const SAYS_NOTHING = /^(outcome|result|action|output|decision|expected.*)s?$/i;

interface Waiting {
  file: Upload;
  found: PreviewedTable[];
}

/** Pasted cells without a title are named after what they decide, if their heading says that. */
function named(found: PreviewedTable): PreviewedTable {
  const outcome = found.table.outcomes[0]?.name ?? '';
  if (found.table.name !== PASTED) return found;
  return { ...found, table: { ...found.table, name: SAYS_NOTHING.test(outcome) ? '' : outcome } };
}

async function add(story: string, file: Upload, picks?: TablePick[]): Promise<boolean> {
  const result = await attempt(call('tables.import', { story, file, picks }));
  if (!result) return false;
  showView(result.view);
  goToStory(story, 'tables', result.tables[0]);
  toastUndo([`Added ${plural(result.tables.length, 'table')}.`, ...new Set(result.notes)].join(' '));
  return true;
}

/** Brings files and pasted cells into a story. Only one table that leaves nothing to ask or say skips the preview. */
export function useTableImport(story: string): {
  bringIn: (files: File[]) => Promise<void>;
  preview: ReactNode;
} {
  const [waiting, setWaiting] = useState<Waiting[]>([]);
  const bringIn = async (files: File[]): Promise<void> => {
    for (const chosen of files) {
      const file = await attempt(uploadOf(chosen));
      const found = file && (await attempt(call('tables.preview', { file })));
      if (!file || !found) continue;
      const isPlain =
        found.length === 1 &&
        file.name !== PASTED &&
        found.every(({ notes, doubt }) => !doubt && notes.length === 0);
      if (isPlain) await add(story, file);
      else setWaiting((earlier) => [...earlier, { file, found: found.map(named) }]);
    }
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
      void bringIn([new File([text], PASTED)]);
    };
    document.addEventListener('paste', onPaste);
    return () => document.removeEventListener('paste', onPaste);
  });

  const [next] = waiting;
  const close = (): void => setWaiting((all) => all.filter((each) => each !== next));
  const preview = next && (
    <ImportDialog
      key={next.file.name + next.file.base64}
      file={next.file.name === PASTED ? undefined : next.file.name}
      found={next.found}
      onAdd={(picks) => add(story, next.file, picks)}
      onClose={close}
    />
  );
  return { bringIn, preview };
}

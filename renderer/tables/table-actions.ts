import type { Stamp } from '../../shared/story/item';
import type { Table } from '../../shared/story/table';
import type { TableFormat } from '../../shared/tables/table-files';
import { plural } from '../../shared/text/plural';
import { useApp } from '../client/app-state';
import { attempt, call } from '../client/call';
import { goToStory } from '../client/navigation';
import { showView, toastUndo } from '../story/story-actions';
import { saveFile } from '../ui/files';
import { toast, toastFailure } from '../ui/toasts';

export const TABLE_FILES = '.dmn,.xml,.csv,.tsv,.xlsx,.md,.txt';

export const stampNow = (): Stamp => ({
  by: useApp.getState().state?.profile.name ?? '',
  at: new Date().toISOString(),
});

export async function writeScenarios(story: string, table?: string, rules?: string[]): Promise<void> {
  const result = await attempt(call('tables.scenarios', { story, table, rules }));
  if (!result) return;
  showView(result.view);
  const { written, revised } = result;
  if (revised > 0)
    toast(`Proposed new text for ${plural(revised, 'scenario')}.`, {
      label: 'Review',
      run: () => goToStory(story, 'map'),
    });
  else if (written > 0)
    toastUndo(
      `${result.view.story.scenarios.at(-1)?.state === 'proposed' ? 'Proposed' : 'Wrote'} ${plural(written, 'scenario')}.`,
    );
  else toast('Nothing could be written from the table. Edit the scenario on the map.');
}

export function copyAsMarkdown(table: Table): void {
  call('tables.write', { table, format: 'markdown' })
    .then((text) => navigator.clipboard.writeText(text))
    .then(() => toast('Copied as Markdown.'), toastFailure);
}

export function saveTable(table: Table, format: TableFormat): void {
  call('tables.save', { table, format }).then(
    ({ name, base64 }) =>
      saveFile(
        name,
        Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)),
      ),
    toastFailure,
  );
}

export function saveCases(table: Table): void {
  call('tables.write', { table, format: 'csv' }).then(
    (text) => saveFile(`${table.name} test cases.csv`, text),
    toastFailure,
  );
}

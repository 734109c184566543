import { ArrowUp, Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSameOption } from '../../shared/editing/options';
import { recommendedOption, type Option, type Question } from '../../shared/story/question';
import { call } from '../client/call';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { showView, toastUndo } from '../story/story-actions';
import { REPEATS } from '../ui/act-once';
import { Button, IconButton } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextField } from '../ui/fields';
import { FailureNotice, Notice } from '../ui/notice';
import { useAction } from '../ui/use-action';

/** `key` keeps a row's fields with it when rows come, go and change places. */
type Row = Option & { key: number };

export function OptionsDialog({
  story,
  item,
  onClose,
}: {
  story: string;
  item: Question;
  onClose: () => void;
}): ReactNode {
  const form = useKeptForm(`options ${story} ${item.id}`, onClose);
  const initial = item.options.length > 0 ? item.options : [{ text: '' }];
  const [rows, setRows] = form.field<Row[]>(
    'rows',
    initial.map((option, key) => ({ ...option, key })),
  );
  const { busy, failure, run } = useAction();
  const options = rows
    .map(({ text, consequence }) => ({ text: text.trim(), consequence: consequence?.trim() }))
    .filter(({ text, consequence }) => text || consequence);
  const recommended = recommendedOption(item);
  const save = (): void =>
    run(async () => {
      showView(await call('story.edit', { story, edits: [{ type: 'options', item: item.id, options }] }));
      toastUndo('Saved the options.');
      form.finish();
    });
  const change = (row: Row, fields: Partial<Option>): void =>
    setRows(rows.map((one) => (one === row ? { ...row, ...fields } : one)));
  const add = (): void =>
    setRows([...rows, { text: '', key: Math.max(initial.length - 1, ...rows.map(({ key }) => key)) + 1 }]);
  return (
    <Dialog
      wide
      title="Edit the options"
      description={item.text}
      onClose={onClose}
      onSubmit={save}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button variant="primary" type="submit" busy={busy} disabled={options.some(({ text }) => !text)}>
            Save
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      {rows.map((row, at) => (
        <div key={row.key} className="row wrap option-row">
          <TextField
            label={`Option ${at + 1}${recommended && isSameOption(row, recommended) ? ', recommended' : ''}`}
            autoFocus={row.key >= initial.length && !row.text}
            value={row.text}
            onChange={(text) => change(row, { text })}
          />
          <TextField
            label={`Consequence ${at + 1}`}
            value={row.consequence ?? ''}
            onChange={(consequence) => change(row, { consequence })}
          />
          <IconButton
            icon={ArrowUp}
            label={`Move option ${at + 1} up`}
            {...REPEATS}
            disabled={at === 0}
            onClick={() => setRows(rows.toSpliced(at, 1).toSpliced(at - 1, 0, row))}
          />
          <IconButton
            icon={X}
            label={`Remove option ${at + 1}`}
            onClick={() => setRows(rows.toSpliced(at, 1))}
          />
        </div>
      ))}
      <div className="row">
        <Button small icon={Plus} onClick={add}>
          Add an option
        </Button>
      </div>
      {recommended && !options.some((option) => isSameOption(option, recommended)) && (
        <Notice>The recommendation was for “{recommended.text}” as it stood, so saving takes it away.</Notice>
      )}
      <FailureNotice failure={failure} />
    </Dialog>
  );
}

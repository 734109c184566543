import type { ReactNode } from 'react';
import { ITEM_KINDS, type StatementList } from '../../shared/story/item-kinds';
import { useKeptForm } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { editStory } from '../story/story-actions';
import { Button } from '../ui/button';
import { Dialog } from '../ui/dialog';
import { TextArea, TextField } from '../ui/fields';

interface AddDialogProps {
  story: string;
  list: StatementList | 'questions';
  onClose: () => void;
}

export function AddDialog({ story, list, onClose }: AddDialogProps): ReactNode {
  const form = useKeptForm(`add ${story} ${list}`, onClose);
  const [text, setText] = form.field('text', '');
  const [lines, setLines] = form.field('lines', '');
  const { noun, meaning } = ITEM_KINDS[list];
  const add = async (): Promise<void> => {
    const options = lines.split('\n').flatMap((line) => (line.trim() ? { text: line.trim() } : []));
    const saved = await editStory(
      story,
      list === 'questions' ? { type: 'add-question', text, options } : { type: 'add-statement', list, text },
    );
    if (saved) form.finish();
  };
  return (
    <Dialog
      title={`New ${noun.toLowerCase()}`}
      description={meaning}
      onClose={onClose}
      onSubmit={add}
      footer={
        <>
          <Button onClick={form.finish}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!text.trim()}>
            Add
          </Button>
        </>
      }
    >
      <KeptNote of={form.key} />
      <TextField label={noun} hideLabel value={text} onChange={setText} />
      {list === 'questions' && (
        <TextArea
          label="Possible answers"
          hint="One on each line, if you have any."
          value={lines}
          onChange={setLines}
        />
      )}
    </Dialog>
  );
}

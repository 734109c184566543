import { useState, type ReactNode } from 'react';
import { ITEM_KINDS, type StatementList } from '../../shared/story/item-kinds';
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
  const [text, setText] = useState('');
  const [lines, setLines] = useState('');
  const { noun, meaning } = ITEM_KINDS[list];
  const add = async (): Promise<void> => {
    const options = lines.split('\n').flatMap((line) => (line.trim() ? { text: line.trim() } : []));
    const saved = await editStory(
      story,
      list === 'questions' ? { type: 'add-question', text, options } : { type: 'add-statement', list, text },
    );
    if (saved) onClose();
  };
  return (
    <Dialog
      title={`New ${noun.toLowerCase()}`}
      description={meaning}
      onClose={onClose}
      onSubmit={() => void add()}
      footer={
        <>
          <Button onClick={onClose}>Cancel</Button>
          <Button variant="primary" type="submit" disabled={!text.trim()}>
            Add
          </Button>
        </>
      }
    >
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

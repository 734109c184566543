import { useState, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '../../ui/button';
import { TextArea } from '../../ui/fields';

interface WordsFormProps {
  label: string;
  showLabel?: boolean;
  initial?: string;
  placeholder?: string;
  submit?: string;
  /** False keeps the form open, with what was typed. */
  onSave: (text: string) => Promise<boolean>;
  onClose: () => void;
}

/** A sentence or two, edited in place. Enter saves and Escape cancels. */
export function WordsForm(props: WordsFormProps): ReactNode {
  const { label, showLabel, initial = '', placeholder, submit = 'Save', onSave, onClose } = props;
  const [text, setText] = useState(initial);
  const [saving, setSaving] = useState(false);
  const close = (from: Element): void => {
    from.closest<HTMLElement>('.card')?.focus();
    onClose();
  };
  const save = async (from: Element): Promise<void> => {
    if (!text.trim() || saving) return;
    setSaving(true);
    if (await onSave(text)) close(from);
    setSaving(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') close(event.currentTarget);
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void save(event.currentTarget);
  };
  return (
    <div className="stack tight">
      <TextArea
        label={label}
        hideLabel={!showLabel}
        rows={2}
        autoFocus
        placeholder={placeholder}
        value={text}
        onChange={setText}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <Button
          small
          variant="primary"
          disabled={!text.trim()}
          onClick={({ currentTarget }) => void save(currentTarget)}
        >
          {submit}
        </Button>
        <Button small variant="quiet" onClick={({ currentTarget }) => close(currentTarget)}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

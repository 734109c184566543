import { useRef, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Button } from '../ui/button';
import { TextArea } from '../ui/fields';
import { handFocus } from '../ui/hand-focus';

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
  const form = useRef<HTMLDivElement>(null);
  const close = (): void => {
    handFocus(form.current, form.current?.closest<HTMLElement>('.card'));
    onClose();
  };
  const save = async (): Promise<void> => {
    if (!text.trim() || saving) return;
    setSaving(true);
    if (await onSave(text)) close();
    setSaving(false);
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') close();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    void save();
  };
  return (
    <div className="stack tight" ref={form}>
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
        <Button small variant="primary" disabled={!text.trim()} onClick={() => void save()}>
          {submit}
        </Button>
        <Button small variant="quiet" onClick={close}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { plural } from '../../shared/text/plural';
import { useKeptText } from '../client/kept';
import { KeptNote } from '../client/kept-note';
import { Button } from '../ui/button';
import { TextArea } from '../ui/fields';
import { handFocus } from '../ui/hand-focus';
import { useAction } from '../ui/use-action';
import type { OpenForm } from './use-open-form';

interface WordsFormProps extends OpenForm {
  label: string;
  showLabel?: boolean;
  initial?: string;
  placeholder?: string;
  submit?: string;
  /** The most characters that it saves. */
  longest?: number;
  /** False keeps the form open, with what was typed. */
  onSave: (text: string) => Promise<boolean>;
}

/** A sentence or two, edited in place. Enter saves, and Escape closes it and keeps what was typed. */
export function WordsForm(props: WordsFormProps): ReactNode {
  const { label, showLabel, initial = '', placeholder, submit = 'Save', longest = Infinity } = props;
  const { kept, asked, onSave, onClose } = props;
  const [text, setText, discard] = useKeptText(kept, initial);
  const { run } = useAction();
  const excess = text.trim().length - longest;
  const canSave = text.trim() !== '' && excess <= 0;
  const form = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (asked > 0) form.current?.querySelector('textarea')?.focus();
  }, [asked]);
  const close = (): void => {
    handFocus(form.current, form.current?.closest<HTMLElement>('.card'));
    onClose();
  };
  const finish = (): void => {
    discard();
    close();
  };
  const save = (): void => run(async () => canSave && (await onSave(text)) && finish());
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    if (event.key === 'Escape') close();
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    save();
  };
  return (
    <div className="stack tight" ref={form}>
      {initial && <KeptNote of={kept} />}
      <TextArea
        label={label}
        hideLabel={!showLabel}
        rows={2}
        hint={excess > 0 && `Too long by ${plural(excess, 'character')}.`}
        placeholder={placeholder}
        value={text}
        onChange={setText}
        onFocus={({ target }) => target.setSelectionRange(text.length, text.length)}
        onKeyDown={onKeyDown}
      />
      <div className="row">
        <Button small variant="primary" disabled={!canSave} onClick={save}>
          {submit}
        </Button>
        <Button small variant="quiet" onClick={finish}>
          Cancel
        </Button>
      </div>
    </div>
  );
}

import {
  useId,
  useRef,
  useState,
  type FormEvent,
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
} from 'react';
import type { EditInput } from '../../shared/editing/edits';
import { titleLine } from '../../shared/gherkin/print';
import { accepted } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import { useKept, useKeptText } from '../client/kept';
import { editStory, toastUndo } from '../story/story-actions';
import { Button } from '../ui/button';
import { Select, TextField } from '../ui/fields';
import { isBareKey } from '../ui/keyboard';

const KINDS = {
  Rule: { tone: 'blue', prompt: 'What must always hold?', done: 'Added the rule.' },
  Example: { tone: 'green', prompt: 'The one where…', done: 'Added the example. It still needs its steps.' },
  Question: { tone: 'red', prompt: 'What does nobody know?', done: 'Added the question.' },
};
type Kind = keyof typeof KINDS;

/** Notes down what was just said, without leaving the decision on screen. */
export function Capture({ story }: { story: Story }): ReactNode {
  const [kind, setKind] = useKept<Kind>(`capture-kind ${story.id}`, 'Rule');
  const [text, setText, discard] = useKeptText(`capture ${story.id}`);
  const [chosen, setChosen] = useState('');
  const field = useRef<HTMLInputElement>(null);
  const id = useId();
  // An example under a proposed claim would accept that claim.
  const claims = accepted(story.claims);
  const claim = claims.find((one) => one.id === chosen || one.text === chosen)?.id;

  const add = async (): Promise<void> => {
    const words = text.trim();
    const edits: Record<Kind, EditInput> = {
      Rule: { type: 'add-statement', list: 'claims', text: words },
      Example: { type: 'add-scenario', gherkin: titleLine(story.language, 'scenario', words), claim },
      Question: { type: 'add-question', text: words },
    };
    // People type on while this is saved, so the field is emptied first.
    discard();
    if (!(await editStory(story.id, edits[kind])))
      return setText(`${words} ${field.current?.value ?? ''}`.trim());
    if (kind === 'Rule') setChosen(words);
    toastUndo(KINDS[kind].done);
  };
  const submit = (event: FormEvent): void => {
    event.preventDefault();
    if (text.trim()) void add();
    // From the button, the next words would be taken for the keys that decide.
    field.current?.focus();
  };
  // A label gives its radio button the focus after its own click. An arrow key's click has no count.
  const typeOn = ({ detail }: MouseEvent): void => {
    if (detail > 0) setTimeout(() => field.current?.focus());
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const { key } = event;
    if (key === 'Escape') document.querySelector<HTMLElement>('.walk-step')?.focus();
    // The arrows choose the kind, and the words that follow are no shortcuts.
    if (key.length > 1 || key === ' ' || !isBareKey(event.nativeEvent)) return;
    event.stopPropagation();
    field.current?.focus();
  };
  return (
    <form className="stack tight" aria-labelledby={id} onSubmit={submit} onKeyDown={onKeyDown}>
      <h2 id={id} className="row">
        Capture <kbd aria-hidden>C</kbd>
      </h2>
      <div className="row wrap choices" role="radiogroup" aria-label="What it is">
        {(Object.keys(KINDS) as Kind[]).map((one) => (
          <label key={one} className={`tone-${KINDS[one].tone}`} onClick={typeOn}>
            <input type="radio" name={id} checked={one === kind} onChange={() => setKind(one)} />
            {one}
          </label>
        ))}
      </div>
      <div className="row">
        <TextField
          ref={field}
          hideLabel
          className="grow"
          label={`New ${kind.toLowerCase()}`}
          placeholder={KINDS[kind].prompt}
          aria-keyshortcuts="C"
          value={text}
          onChange={setText}
        />
        <Button type="submit" disabled={!text.trim()}>
          Add
        </Button>
      </div>
      {kind === 'Example' && claims.length > 0 && (
        <Select label="Under the rule" value={claim ?? ''} onChange={setChosen}>
          <option value="">None</option>
          {claims.map((one) => (
            <option key={one.id} value={one.id}>
              {one.text}
            </option>
          ))}
        </Select>
      )}
    </form>
  );
}

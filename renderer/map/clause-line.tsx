import { Pencil } from 'lucide-react';
import type { FormEvent, ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { clauseLead } from '../../shared/story/clause';
import { accepted } from '../../shared/story/item';
import type { ClausePart } from '../../shared/story/story';
import { useKeptText } from '../client/kept';
import { editStory } from '../story/story-actions';
import { useOpenForm } from '../story/use-open-form';
import { WordsForm } from '../story/words-form';
import { OriginLabel } from '../ui/badge';
import { Button, IconButton } from '../ui/button';
import { TextField } from '../ui/fields';
import { handFocus } from '../ui/hand-focus';
import { useAction } from '../ui/use-action';

export const CLAUSE_PARTS: Record<ClausePart, { noun: string; prompt: string }> = {
  actor: { noun: 'Who it is for', prompt: 'Who is this for?' },
  capability: { noun: 'What they want', prompt: 'What do they want?' },
  benefit: { noun: 'Why it matters', prompt: 'Why does it matter?' },
};

/** One part of the value clause. While it is missing, it is a field to fill in. */
export function ClauseLine({
  view: { story, clause },
  part,
}: {
  view: StoryView;
  part: ClausePart;
}): ReactNode {
  const [editing, show, editor] = useOpenForm(`${story.id} ${part}`, ['edit']);
  const [typed, setTyped] = useKeptText(`clause ${story.id} ${part}`);
  const { busy, run } = useAction();
  const text = clause[part] ?? '';
  const origin = accepted(story.clause).find((item) => item.part === part)?.origin;
  const { noun, prompt } = CLAUSE_PARTS[part];
  const save = (words: string): Promise<boolean> =>
    editStory(story.id, { type: 'clause', part, text: words });
  const fillIn = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    const form = event.currentTarget;
    const card = form.closest<HTMLElement>('.card');
    run(async () => {
      if (!(await save(typed))) return;
      const next = [...(card?.querySelectorAll('input') ?? [])].find((field) => !form.contains(field));
      handFocus(form, next ?? card);
      setTyped('');
    });
  };
  return (
    <div className="clause-line">
      <span className="clause-lead">{clauseLead(part, text, story.language)}</span>
      {editing ? (
        <WordsForm label={noun} initial={text} onSave={save} {...editor} />
      ) : text && !typed ? (
        <div className="row">
          <span className="clause-text grow verbatim">{text}</span>
          <OriginLabel origin={origin ?? { kind: 'stated', quote: text }} />
          <IconButton small icon={Pencil} label={`Edit ${noun.toLowerCase()}`} onClick={() => show('edit')} />
        </div>
      ) : (
        <form className="row" onSubmit={fillIn}>
          <TextField
            className="grow"
            label={noun}
            hideLabel
            placeholder={prompt}
            data-item="clause"
            value={typed}
            onChange={setTyped}
          />
          <Button
            small
            type="submit"
            aria-label={`Save ${noun.toLowerCase()}`}
            busy={busy}
            disabled={!typed.trim()}
          >
            Save
          </Button>
        </form>
      )}
    </div>
  );
}

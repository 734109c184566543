import { Check, CheckCheck, Pencil, RefreshCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import { wholeText, type ShownChange, type StaleItem } from '../../shared/basis/stale';
import type { StoryView } from '../../shared/status/view';
import { outcomeOf } from '../../shared/story/decisions';
import { textOf } from '../../shared/story/describe-item';
import { ITEM_KINDS } from '../../shared/story/item-kinds';
import { itemsOf } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';
import { plural } from '../../shared/text/plural';
import { Button } from '../ui/button';
import { GherkinText } from '../ui/gherkin-text';
import { Section } from '../ui/layout';
import { WordChanges } from '../ui/word-changes';
import { editStory, toastUndo } from './story-actions';
import { useOpenForm } from './use-open-form';
import { WordsForm } from './words-form';

function Changed({ change: { what, before, after, against, why } }: { change: ShownChange }): ReactNode {
  if (against)
    return (
      <div className="stack tight">
        <p className="card-kicker">{what}</p>
        <p className="verbatim">{after}</p>
        <p className="card-kicker">It {against} against these words</p>
        <p className="verbatim">{before}</p>
      </div>
    );
  return (
    <div className="stack tight">
      <p className="card-kicker">{after === null ? `${what} no longer says this` : `${what} has changed`}</p>
      <WordChanges before={before} after={after ?? ''} />
      {why && <p className="muted small">{why}</p>}
    </div>
  );
}

interface StaleProps {
  view: StoryView;
  stale: StaleItem[];
  /** Opens a scenario's editor. */
  onEdit?: (id: string) => void;
}

function StaleCard({
  view: { story },
  stale,
  onEdit,
}: Omit<StaleProps, 'stale'> & { stale: StaleItem }): ReactNode {
  const [editing, show, form] = useOpenForm(`${story.id} stale ${stale.item}`, ['edit']);
  const item = itemsOf(story).find(({ id }) => id === stale.item);
  if (!item) return null;
  const { list, changes, update, columns } = stale;
  const noun = list === 'questions' ? 'Decision' : ITEM_KINDS[list].noun;
  const changesColumns = columns && columns.removed.length + columns.added.length > 0;
  const words = 'text' in item && !('options' in item) ? item.text : undefined;
  const edit =
    words === undefined ? 'gherkin' in item && onEdit && (() => onEdit(item.id)) : () => show('edit');
  const settle = async (type: 'update' | 'accept' | 'reject', done: string): Promise<void> => {
    const named = (type === 'update' && words && update) || textOf(item, story.language);
    if (await editStory(story.id, { type, items: [item.id] })) toastUndo(`${done}: ${quoted(named)}`);
  };
  return (
    <article
      className="card tone-orange stale"
      aria-label={`Stale ${noun.toLowerCase()}: ${textOf(item, story.language)}`}
      tabIndex={-1}
      data-item={item.id}
      data-undecided
    >
      <div className="stale-sides">
        <div className="stack">
          {changes.map((change, at) => (
            <Changed key={at} change={change} />
          ))}
        </div>
        <div className="stack tight">
          <p className="card-kicker">
            {changesColumns
              ? `What Update would change in “${textOf(item, story.language)}”`
              : update === null || editing
                ? noun
                : `${noun}, as Update would leave it`}
          </p>
          {editing ? (
            <WordsForm
              label={noun}
              initial={words}
              onSave={(text) => editStory(story.id, { type: 'reword', item: item.id, text })}
              {...form}
            />
          ) : changesColumns ? (
            <WordChanges before={columns.removed.join('\n')} after={columns.added.join('\n')} />
          ) : update !== null ? (
            <WordChanges before={wholeText(item, story.language)} after={update} />
          ) : 'gherkin' in item ? (
            <GherkinText text={item.gherkin} language={story.language} />
          ) : (
            <p className="card-text verbatim">{textOf(item, story.language)}</p>
          )}
          {update === null && 'options' in item && (
            <p className="verbatim">{outcomeOf(item) ?? item.resolution?.text}</p>
          )}
        </div>
      </div>
      {!editing && (
        <div className="card-footer">
          <span className="card-actions row">
            {update !== null && (
              <Button
                small
                variant="primary"
                icon={RefreshCw}
                onClick={() => void settle('update', 'Updated')}
              >
                Update
              </Button>
            )}
            {edit && (
              <Button small icon={Pencil} aria-keyshortcuts="E" onClick={edit}>
                Edit
              </Button>
            )}
            <Button
              small
              icon={Check}
              aria-keyshortcuts="A"
              onClick={() => void settle('accept', 'Kept as it is')}
            >
              Keep as it is
            </Button>
            <Button small icon={X} aria-keyshortcuts="R" onClick={() => void settle('reject', 'Withdrawn')}>
              Withdraw
            </Button>
          </span>
        </div>
      )}
    </article>
  );
}

/** Each stale item beside what changed under it. */
export function StaleItems({ view, stale, onEdit }: StaleProps): ReactNode {
  if (stale.length === 0) return null;
  const updatable = stale.flatMap(({ item, update }) => (update === null ? [] : item));
  const updateAll = async (): Promise<void> => {
    if (await editStory(view.story.id, { type: 'update', items: updatable }))
      toastUndo(`Updated ${plural(updatable.length, 'item')}.`);
  };
  return (
    <Section
      title="Stale"
      hint="What these rest on has changed since you wrote or accepted them."
      actions={
        updatable.length > 1 && (
          <Button small icon={CheckCheck} onClick={() => void updateAll()}>
            Update all that can be
          </Button>
        )
      }
    >
      {stale.map((one) => (
        <StaleCard key={one.item} view={view} stale={one} onEdit={onEdit} />
      ))}
    </Section>
  );
}

import { Ban, CircleSlash, Clock, ListChecks, Mail, MessageSquare, Pencil, RotateCcw, X } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { claimAbove } from '../../shared/editing/places';
import type { StoryView } from '../../shared/status/view';
import { CLOSING_NAMES, closingSchema, type Closing, type Question } from '../../shared/story/question';
import { quoted } from '../../shared/text/plain-text';
import { RaiseBriefDialog } from '../briefs/raise-brief-dialog';
import { goToBlocker } from '../client/navigation';
import { editAndTell, editStory, toastUndo } from '../story/story-actions';
import { useOpenForm } from '../story/use-open-form';
import { WordsForm } from '../story/words-form';
import { OriginLabel } from '../ui/badge';
import { Button } from '../ui/button';
import { TimeAgo } from '../ui/time-ago';
import { AffectedScenarios } from './affected-scenarios';
import { Card, reject } from './card';
import { OptionsDialog } from './options-dialog';
import { Quotation } from './quotation';

const ASKS: Record<Closing, { label: string; submit: string }> = {
  answered: { label: 'Your answer', submit: 'Answer' },
  'out-of-scope': { label: 'Why is it out of scope?', submit: 'Rule it out' },
  impossible: { label: 'Why can it not happen?', submit: 'Mark impossible' },
  deferred: { label: 'Why can it wait? The reason shows in the export.', submit: 'Defer' },
};

function Contradiction({ item: { says, contradicts = [] } }: { item: Question }): ReactNode {
  if (contradicts.length === 0) return null;
  return (
    <div className="contradiction">
      {says && <Quotation words={{ quote: says }} from="this story" />}
      {contradicts.map((words, at) => (
        <Quotation key={at} words={words} />
      ))}
    </div>
  );
}

function Options({ item, onChoose }: { item: Question; onChoose: (text: string) => void }): ReactNode {
  const { options, recommended } = item;
  if (options.length === 0) return null;
  return (
    <div className="card-options">
      {options.map(({ text, consequence }, at) => (
        <button
          key={at}
          type="button"
          className={at === recommended?.option ? 'card-option recommended' : 'card-option'}
          aria-keyshortcuts={String(at + 1)}
          onClick={() => onChoose(text)}
        >
          <kbd aria-hidden>{at + 1}</kbd>
          <span className="grow">
            {text}
            {consequence && <span className="muted small"> {consequence}</span>}
            {at === recommended?.option && (
              <span className="card-kicker">
                {' '}
                Recommended{recommended.why && <span className="card-reason">: {recommended.why}</span>}
              </span>
            )}
          </span>
        </button>
      ))}
    </div>
  );
}

export function QuestionCard({ view, item }: { view: StoryView; item: Question }): ReactNode {
  const story = view.story.id;
  const [doing, setDoing, form] = useOpenForm(`${story} ${item.id}`, [...closingSchema.options, 'edit']);
  const [dialog, setDialog] = useState<'brief' | 'options'>();
  const closeDialog = (): void => setDialog(undefined);
  const above = claimAbove(view.story, item);
  const claim = view.story.claims.find(({ id }) => id === above);
  const brief = view.blockers.find(({ about }) => about === item.id);
  const resolve = async (kind: Closing, text: string): Promise<boolean> => {
    const saved = await editStory(story, { type: 'resolve', item: item.id, kind, text });
    if (saved) toastUndo(`${CLOSING_NAMES[kind]}: ${quoted(item.text)}`);
    return saved;
  };
  const actions = (
    <>
      <Button small icon={MessageSquare} aria-keyshortcuts="E" onClick={() => setDoing('answered')}>
        In my words
      </Button>
      <Button small icon={Mail} onClick={() => (brief ? goToBlocker(story, brief) : setDialog('brief'))}>
        {brief ? 'See the brief' : 'Ask by brief'}
      </Button>
    </>
  );
  const menu = [
    { label: 'Out of scope…', icon: CircleSlash, onSelect: () => setDoing('out-of-scope') },
    { label: 'Cannot happen…', icon: Ban, onSelect: () => setDoing('impossible') },
    { label: 'Defer…', icon: Clock, onSelect: () => setDoing('deferred') },
    { label: 'Reword the question', icon: Pencil, onSelect: () => setDoing('edit') },
    { label: 'Edit the options…', icon: ListChecks, onSelect: () => setDialog('options') },
    { label: 'Reject the question', icon: X, danger: true, onSelect: () => void reject(story, item) },
  ];
  return (
    <>
      <Card {...{ view, item, actions, menu }} label={`Question: ${item.text}`} tone="red" undecided={!brief}>
        {Boolean(item.contradicts?.length) && <p className="card-kicker">Contradicts a source</p>}
        {doing === 'edit' ? (
          <WordsForm
            label="Question"
            initial={item.text}
            onSave={(text) => editStory(story, { type: 'reword', item: item.id, text })}
            {...form}
          />
        ) : (
          <p className="card-text verbatim">{item.text}</p>
        )}
        {claim && <p className="muted small verbatim">Under “{claim.text}”</p>}
        {item.why && <p className="muted small">{item.why}</p>}
        <Contradiction item={item} />
        <AffectedScenarios story={story} item={item} />
        <Options item={item} onChoose={(text) => void resolve('answered', text)} />
        {item.countsAsAnswer && (doing === 'answered' || !item.recommended) && (
          <p className="muted small">What counts as an answer: {item.countsAsAnswer}</p>
        )}
        {doing && doing !== 'edit' && (
          <WordsForm
            key={doing}
            showLabel
            {...ASKS[doing]}
            onSave={(text) => resolve(doing, text)}
            {...form}
          />
        )}
      </Card>
      {dialog === 'options' && <OptionsDialog story={story} item={item} onClose={closeDialog} />}
      {dialog === 'brief' && (
        <RaiseBriefDialog view={view} about={{ kind: 'question', id: item.id }} onClose={closeDialog} />
      )}
    </>
  );
}

export function SettledQuestion({
  story,
  item,
  children,
}: {
  story: string;
  item: Question;
  children?: ReactNode;
}): ReactNode {
  if (!item.resolution) return null;
  const { kind, text, by, at, why, source } = item.resolution;
  return (
    <li className="map-row" data-item={item.id} tabIndex={-1}>
      <div className="grow">
        <p className="muted verbatim">{item.text}</p>
        <p className="card-text verbatim">{text}</p>
        <p className="muted small">
          {CLOSING_NAMES[kind]} by {by}, <TimeAgo at={at} />
          {why && `: ${why}`} {source && <OriginLabel origin={source} />}
        </p>
        <AffectedScenarios story={story} item={item} />
        {children}
      </div>
      {!item.basis?.some(({ on }) => on === 'scenario') && (
        <Button
          small
          variant="quiet"
          icon={RotateCcw}
          onClick={() => void editAndTell(story, 'Reopened.', { type: 'reopen', item: item.id })}
        >
          Reopen
        </Button>
      )}
    </li>
  );
}

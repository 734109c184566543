import { ArrowRight, Plus, Scissors } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Filing } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import { STATEMENT_LISTS } from '../../shared/story/item-kinds';
import type { Statement } from '../../shared/story/story';
import { supportingWords } from '../../shared/story/supporting-words';
import { withoutLeadIn } from '../../shared/story/without-lead-in';
import { quoted } from '../../shared/text/plain-text';
import { FILINGS } from '../draft/unused-passages';
import { editStory, toastUndo } from '../story/story-actions';
import { useOpenForm } from '../story/use-open-form';
import { WordsForm } from '../story/words-form';
import type { Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { WordChanges } from '../ui/word-changes';
import { Card } from './card';
import { Quotation } from './quotation';

interface StatementCardProps {
  view: StoryView;
  item: Statement;
  noun: string;
  tone: Tone;
  /** Words to put before the text. */
  lead?: string;
  examples?: string[];
  onAddBackground?: () => void;
}

/** Each statement that stands by itself, with the proposals to reword or retire it. */
export function withAmendments(items: Statement[]): { item: Statement; amendments: Statement[] }[] {
  const targetOf = ({ revises, retires }: Statement): string | undefined => revises ?? retires;
  return items
    .filter((item) => !items.some(({ id }) => id === targetOf(item)))
    .map((item) => ({ item, amendments: items.filter((other) => targetOf(other) === item.id) }));
}

/** A claim, an exclusion, an invariant, a set-up note, a title or other words for part of the value clause. */
export function StatementCard({
  view,
  item,
  noun,
  tone,
  lead,
  examples,
  onAddBackground,
}: StatementCardProps): ReactNode {
  const { story } = view;
  const [editing, show, form] = useOpenForm(`${story.id} ${item.id}`, ['edit']);
  const refile = async (as: Filing): Promise<void> => {
    if (await editStory(story.id, { type: 'refile', item: item.id, as }))
      toastUndo(`Made it ${FILINGS[as].noun}.`);
  };
  const reworded = STATEMENT_LISTS.flatMap((list) => story[list]).find(({ id }) => id === item.revises);
  const filings =
    'part' in item || item.revises || item.retires || story.titles.includes(item)
      ? []
      : (Object.keys(FILINGS) as Filing[]).filter((as) => !story[as].some(({ id }) => id === item.id));
  // Layout cannot tell “Some rules:” from “Instructors may not:”, so only a person drops a lead-in.
  const ownWords = item.revises || item.retires ? undefined : withoutLeadIn(item);
  const reword = async (text: string): Promise<boolean> => {
    const saved = await editStory(story.id, { type: 'reword', item: item.id, text });
    if (saved) toastUndo(`${item.state === 'proposed' ? 'Accepted' : 'Reworded'} it as ${quoted(text)}`);
    return saved;
  };
  const menu = [
    ownWords !== undefined &&
      item.state === 'accepted' && {
        label: 'Drop the lead-in',
        icon: Scissors,
        onSelect: () => void reword(ownWords),
      },
    onAddBackground !== undefined &&
      item.state === 'accepted' && { label: 'Background steps…', icon: Plus, onSelect: onAddBackground },
    ...filings.map((as) => ({
      label: `Make it ${FILINGS[as].noun}`,
      icon: ArrowRight,
      onSelect: () => void refile(as),
    })),
  ];
  return (
    <Card
      view={view}
      item={item}
      label={`${item.retires ? 'Retirement' : reworded ? 'Rewording' : noun}: ${item.text}`}
      examples={examples}
      tone={tone}
      menu={menu}
      isEditing={Boolean(editing)}
      onEdit={item.retires ? undefined : () => show('edit')}
    >
      {(reworded ?? item.retires) && (
        <p className="card-kicker">{reworded ? 'Would reword it' : 'Would retire it'}</p>
      )}
      {editing ? (
        <WordsForm label={noun} initial={item.text} onSave={reword} {...form} />
      ) : item.retires ? (
        <WordChanges before={item.text} after="" />
      ) : reworded ? (
        <WordChanges before={reworded.text} after={item.text} />
      ) : (
        <p className="card-text verbatim">
          {lead && <span className="muted">{lead} </span>}
          {item.text}
        </p>
      )}
      {ownWords && item.state === 'proposed' && !editing && (
        <div className="row">
          <Button small icon={Scissors} title={`Accepts “${ownWords}”`} onClick={() => void reword(ownWords)}>
            Take it without the lead-in
          </Button>
        </div>
      )}
      {!item.retires &&
        !('part' in item) &&
        supportingWords(item, story.draft).map((words, at) => <Quotation key={at} words={words} />)}
    </Card>
  );
}

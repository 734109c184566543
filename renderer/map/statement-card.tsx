import { ArrowRight, Plus } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { Filing } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import type { Statement } from '../../shared/story/story';
import { FILINGS } from '../draft/unused-passages';
import { editStory, toastUndo } from '../story/story-actions';
import type { Tone } from '../ui/badge';
import { Card } from './card';
import { WordsForm } from './words-form';

interface StatementCardProps {
  view: StoryView;
  item: Statement;
  noun: string;
  tone: Tone;
  /** Words to put before the text. */
  lead?: string;
  onAddBackground?: () => void;
}

/** A claim, an exclusion, an invariant, a set-up note or other words for part of the value clause. */
export function StatementCard({
  view,
  item,
  noun,
  tone,
  lead,
  onAddBackground,
}: StatementCardProps): ReactNode {
  const { story } = view;
  const [editing, setEditing] = useState(false);
  const refile = async (as: Filing): Promise<void> => {
    if (await editStory(story.id, { type: 'refile', item: item.id, as }))
      toastUndo(`Made it ${FILINGS[as].noun}.`);
  };
  const filings =
    'part' in item
      ? []
      : (Object.keys(FILINGS) as Filing[]).filter((as) => !story[as].some(({ id }) => id === item.id));
  const menu = [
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
      label={`${noun}: ${item.text}`}
      tone={tone}
      menu={menu}
      onEdit={() => setEditing(true)}
    >
      {editing ? (
        <WordsForm
          label={noun}
          initial={item.text}
          onSave={(text) => editStory(view.story.id, { type: 'reword', item: item.id, text })}
          onClose={() => setEditing(false)}
        />
      ) : (
        <p className="card-text verbatim">
          {lead && <span className="muted">{lead} </span>}
          {item.text}
        </p>
      )}
    </Card>
  );
}

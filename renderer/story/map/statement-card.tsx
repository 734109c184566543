import { useState, type ReactNode } from 'react';
import type { Statement } from '../../../shared/story/story';
import type { StoryView } from '../../../shared/story/view';
import type { Tone } from '../../ui/badge';
import { editStory } from '../story-store';
import { Card } from './card';
import { WordsForm } from './words-form';

interface StatementCardProps {
  view: StoryView;
  item: Statement;
  noun: string;
  tone: Tone;
  /** Words to put before the text. */
  lead?: string;
}

/** A claim, an exclusion, an invariant, a set-up note or other words for part of the value clause. */
export function StatementCard({ view, item, noun, tone, lead }: StatementCardProps): ReactNode {
  const [editing, setEditing] = useState(false);
  return (
    <Card view={view} item={item} label={`${noun}: ${item.text}`} tone={tone} onEdit={() => setEditing(true)}>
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

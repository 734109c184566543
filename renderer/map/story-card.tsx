import { Pencil } from 'lucide-react';
import { useContext, useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { clauseLead } from '../../shared/story/clause';
import { accepted } from '../../shared/story/item';
import { clausePartSchema, type ClausePart } from '../../shared/story/story';
import { useBacklog } from '../backlog/use-backlog';
import { FindingList } from '../checks/finding-list';
import { openStory } from '../client/navigation';
import { editStory } from '../story/story-actions';
import { OriginLabel } from '../ui/badge';
import { IconButton } from '../ui/button';
import { FindingsAcross } from './findings-across';
import { StatementCard } from './statement-card';
import { WordsForm } from './words-form';

const PARTS: Record<ClausePart, { noun: string; missing: string }> = {
  actor: { noun: 'Who it is for', missing: 'Unresolved: who is this for?' },
  capability: { noun: 'What they want', missing: 'Unresolved: what do they want?' },
  benefit: { noun: 'Why it matters', missing: 'Unresolved: why does it matter?' },
};

function ClauseLine({ view: { story, clause }, part }: { view: StoryView; part: ClausePart }): ReactNode {
  const [editing, setEditing] = useState(false);
  const text = clause[part] ?? '';
  const origin = accepted(story.clause).find((item) => item.part === part)?.origin;
  const { noun, missing } = PARTS[part];
  return (
    <div className="clause-line">
      <span className="clause-lead">{clauseLead(part, text, story.language)}</span>
      {editing ? (
        <WordsForm
          label={noun}
          initial={text}
          onSave={(words) => editStory(story.id, { type: 'clause', part, text: words })}
          onClose={() => setEditing(false)}
        />
      ) : text ? (
        <div className="row">
          <span className="clause-text grow verbatim">{text}</span>
          <OriginLabel origin={origin ?? { kind: 'stated', quote: text }} />
          <IconButton
            small
            icon={Pencil}
            label={`Edit ${noun.toLowerCase()}`}
            onClick={() => setEditing(true)}
          />
        </div>
      ) : (
        <button type="button" className="link clause-missing" onClick={() => setEditing(true)}>
          {missing}
        </button>
      )}
    </div>
  );
}

function Dependencies({ ids }: { ids: string[] }): ReactNode {
  const stories = useBacklog().stories;
  return (
    <div className="clause-line">
      <span className="clause-lead">Needs</span>
      <div className="row wrap">
        {ids.map((id) => {
          const other = stories.find((story) => story.id === id);
          return other ? (
            <button key={id} type="button" className="link" onClick={() => openStory(other)}>
              {other.title}
            </button>
          ) : (
            <span key={id} className="muted">
              A story that is not here ({id})
            </span>
          );
        })}
      </div>
    </div>
  );
}

/** The value clause, and below it any other words that were proposed for it. */
export function StoryCard({ view }: { view: StoryView }): ReactNode {
  const { story } = view;
  // Advice on the draft's wording stays beside the draft.
  const errors = view.findings.filter(({ severity }) => severity === 'error');
  const findings = [...errors, ...useContext(FindingsAcross)].filter(({ item }) => !item);
  return (
    <div className="stack tight">
      <article className="card tone-yellow" aria-label="Story" tabIndex={-1}>
        {clausePartSchema.options.map((part) => (
          <ClauseLine key={part} view={view} part={part} />
        ))}
        {story.dependsOn.length > 0 && <Dependencies ids={story.dependsOn} />}
        {findings.length > 0 && <FindingList view={view} findings={findings} />}
      </article>
      {story.clause
        .filter(({ state }) => state === 'proposed')
        .map((item) => (
          <StatementCard
            key={item.id}
            view={view}
            item={item}
            noun={PARTS[item.part].noun}
            lead={clauseLead(item.part, item.text, story.language)}
            tone="yellow"
          />
        ))}
    </div>
  );
}

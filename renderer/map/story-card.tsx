import { CheckCheck } from 'lucide-react';
import { useContext, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { clauseLead } from '../../shared/story/clause';
import { clausePartSchema } from '../../shared/story/story';
import { useBacklog } from '../backlog/use-backlog';
import { FindingList } from '../checks/finding-list';
import { openStory } from '../client/navigation';
import { editAndTell } from '../story/story-actions';
import { Button } from '../ui/button';
import { CLAUSE_PARTS, ClauseLine } from './clause-line';
import { FindingsAcross } from './findings-across';
import { StatementCard } from './statement-card';

const KINDS = {
  bug: { name: 'Bug', needs: 'It needs a scenario that fails today, and no value clause.' },
  task: { name: 'Task', needs: 'It needs a scenario that shows it is done, and no value clause.' },
};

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
  const wordings = story.clause.filter(({ state }) => state === 'proposed');
  // Between two wordings of one part, the owner has to choose.
  const isOneClause =
    wordings.length > 1 && new Set(wordings.map(({ part }) => part)).size === wordings.length;
  const acceptAll = (): void =>
    void editAndTell(story.id, 'Accepted the value clause.', {
      type: 'accept',
      items: wordings.map(({ id }) => id),
    });
  return (
    <div className="stack tight">
      <article className="card tone-yellow" aria-label="Story" tabIndex={-1} data-item="story">
        {story.kind && (
          <div className="clause-line">
            <span className="clause-lead">{KINDS[story.kind].name}</span>
            <span className="muted">{KINDS[story.kind].needs}</span>
          </div>
        )}
        {clausePartSchema.options
          .filter((part) => !story.kind || view.clause[part])
          .map((part) => (
            <ClauseLine key={part} view={view} part={part} />
          ))}
        {story.dependsOn.length > 0 && <Dependencies ids={story.dependsOn} />}
        {findings.length > 0 && <FindingList view={view} findings={findings} />}
      </article>
      {story.titles
        .filter(({ state }) => state === 'proposed')
        .map((item) => (
          <StatementCard key={item.id} view={view} item={item} noun="Title" lead="Call it" tone="yellow" />
        ))}
      {wordings.map((item) => (
        <StatementCard
          key={item.id}
          view={view}
          item={item}
          noun={CLAUSE_PARTS[item.part].noun}
          lead={clauseLead(item.part, item.text, story.language)}
          tone="yellow"
        />
      ))}
      {isOneClause && (
        <div className="row">
          <Button small icon={CheckCheck} onClick={acceptAll}>
            Accept all {wordings.length} parts
          </Button>
        </div>
      )}
    </div>
  );
}

import { Scale } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import { plural } from '../../shared/text/plural';
import { go } from '../client/navigation';
import { useCoreQuery } from '../client/queries';
import { Pager } from '../tables/pager';
import { Button } from '../ui/button';
import { Sentences } from '../ui/lists';
import { FailureNotice, Notice } from '../ui/notice';
import { ContradictionCard } from './contradiction-card';
import { NewValuesList } from './new-values-list';
import { OverruledList } from './overruled-list';
import { SettleWays } from './settle-ways';

/** What a story's tables have to do with those of the others. It stands above them. */
export function AcrossStories({ view, focus }: { view: StoryView; focus?: string }): ReactNode {
  const { id: story, tables } = view.story;
  const { data, failure } = useCoreQuery('across.story', tables.length > 0 ? { story } : null);
  const [wanted, setWanted] = useState<number>();
  const { contradictions = [], newValues = [], overruled = [], leftOut = [], shared = [] } = data ?? {};
  if (!failure && newValues.length + shared.length === 0) return null;
  const focused = Math.max(
    0,
    contradictions.findIndex(({ id }) => id === focus),
  );
  const at = Math.min(wanted ?? focused, contradictions.length - 1);
  const contradiction = contradictions[at];
  return (
    <section className="page wide across-stories" aria-label="Other stories">
      <FailureNotice failure={failure} />
      {contradiction && (
        <ContradictionCard
          contradiction={contradiction}
          aside={<Pager at={at} count={contradictions.length} onTurn={setWanted} noun="contradiction" />}
        >
          <SettleWays key={contradiction.id} view={view} contradiction={contradiction} />
        </ContradictionCard>
      )}
      {leftOut.length > 0 && (
        <Notice tone="orange" title="Not compared">
          <Sentences of={leftOut} />
        </Notice>
      )}
      <OverruledList overruled={overruled} />
      <NewValuesList newValues={newValues} story={story} />
      {shared.length > 0 && (
        <div className="row wrap">
          {shared.map(({ key, name, stories }) => (
            <Button
              key={key}
              small
              variant="quiet"
              icon={Scale}
              onClick={() => go({ screen: 'rules', decision: key })}
            >
              {name} is also decided by {plural(stories, 'other story', 'other stories')}
            </Button>
          ))}
        </div>
      )}
    </section>
  );
}

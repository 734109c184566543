import type { ReactNode } from 'react';
import type { NewValues } from '../../shared/across/new-values';
import { describeNewValues } from '../../shared/across/print';
import { attempt, call } from '../client/call';
import { goToStory } from '../client/navigation';
import { showView, toastUndo } from '../story/story-actions';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Rows } from '../ui/lists';

async function add({ table: { story, table, standing }, condition, values }: NewValues): Promise<void> {
  const view = await attempt(call('across.addValues', { story, table, condition, values }));
  if (!view) return;
  showView(view);
  toastUndo(`Added to ${condition}.${standing === 'approved' ? ' That starts an amendment.' : ''}`);
}

/** The tables that leave a value undecided. Those of `story` can take it in here. */
export function NewValuesList({ newValues, story }: { newValues: NewValues[]; story?: string }): ReactNode {
  return (
    <Rows>
      {newValues.map((one) => {
        const { table, condition, question } = one;
        const isOurs = table.story === story;
        return (
          <li key={`${table.story} ${table.table} ${condition}`} className="row wrap">
            <Badge tone="orange">New value</Badge>
            <span className="grow">
              {describeNewValues(one, isOurs ? `“${table.name}”` : undefined)}
              <div className="muted small">{question}</div>
            </span>
            {isOurs ? (
              <Button small onClick={() => void add(one)}>
                Add to the table
              </Button>
            ) : (
              <Button
                small
                aria-label={`Open ${table.title}`}
                onClick={() => goToStory(table.story, 'tables', table.table)}
              >
                Open
              </Button>
            )}
          </li>
        );
      })}
    </Rows>
  );
}

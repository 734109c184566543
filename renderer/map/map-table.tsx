import type { ReactNode } from 'react';
import type { StoryView } from '../../shared/status/view';
import type { Table } from '../../shared/story/table';
import { tableChanges } from '../../shared/tables/table-changes';
import { TableCard } from '../tables/table-card';
import { WordChanges } from '../ui/word-changes';
import { Card } from './card';

const MOST_CHANGES = 5;

/** A decision table. A small correction shows only what it would change, and a large one which answers it would replace. */
export function MapTable({ view, item }: { view: StoryView; item: Table }): ReactNode {
  const corrected = view.story.tables.find(({ id }) => id === item.revises);
  const { removed = [], added = [] } = corrected ? tableChanges(corrected, item) : {};
  const changed = Math.max(removed.length, added.length);
  const isSmall = changed > 0 && changed <= MOST_CHANGES && changed < item.rules.length;
  const lost = corrected
    ? tableChanges(
        {
          ...corrected,
          rules: corrected.rules.filter(({ origin, closed }) => origin?.kind === 'answered' || closed),
        },
        item,
      ).removed
    : [];
  return (
    <Card
      view={view}
      item={item}
      label={`${corrected ? 'Corrected table' : 'Table'}: ${item.name}`}
      tone="neutral"
    >
      {corrected && <p className="card-kicker">Would correct “{corrected.name}”</p>}
      {isSmall ? (
        <WordChanges before={removed.join('\n')} after={added.join('\n')} />
      ) : (
        <TableCard view={view} table={item.id} />
      )}
      {!isSmall && lost.length > 0 && (
        <>
          <p className="card-kicker">In place of what was decided</p>
          <WordChanges before={lost.join('\n')} after="" />
        </>
      )}
    </Card>
  );
}

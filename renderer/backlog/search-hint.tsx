import type { ReactNode } from 'react';
import type { StorySummary } from '../../shared/status/view';
import { plural } from '../../shared/text/plural';
import { search } from './search';

/** Leads to the archived stories that a search finds, since the list leaves them out. */
export function ArchivedMatches(props: {
  stories: StorySummary[];
  query: string;
  onShow: () => void;
}): ReactNode {
  const { stories, query, onShow } = props;
  const found = query.trim()
    ? search(
        stories.filter(({ archived }) => archived),
        query,
      ).length
    : 0;
  return (
    found > 0 && (
      <button type="button" className="link small" onClick={onShow}>
        {plural(found, 'archived story matches', 'archived stories match')}
      </button>
    )
  );
}

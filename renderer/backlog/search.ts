import type { StorySummary } from '../../shared/status/view';

/** The stories that hold every word of the query. */
export function search(stories: StorySummary[], query: string): StorySummary[] {
  const terms = query.toLowerCase().split(/\s+/).filter(Boolean);
  return stories.filter(({ words }) => terms.every((term) => words.includes(term)));
}

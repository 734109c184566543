import type { StorySummary } from '../../shared/status/view';
import { hasWords } from '../../shared/text/quotable-text';
import { searchable, termsOf } from '../../shared/text/search-text';

const prepared = new WeakMap<StorySummary, string>();

function wordsOf(story: StorySummary): string {
  const words = prepared.get(story) ?? searchable(story.words);
  prepared.set(story, words);
  return words;
}

/** Lower is better: the story's own key or id, then its whole title, then words of its title, then parts of them. */
function rankOf({ id, title, tags }: StorySummary, terms: string[]): number {
  const query = terms.join(' ');
  const name = searchable(title);
  if (id === query || tags.some((tag) => searchable(tag) === query)) return 0;
  if (name === query) return 1;
  if (!terms.every((term) => name.includes(term))) return 4;
  return terms.every((term) => hasWords(name, term)) ? 2 : 3;
}

/** The stories that hold every word and quoted phrase of the query, the best fit first. */
export function search(stories: StorySummary[], query: string): StorySummary[] {
  const terms = termsOf(query);
  if (terms.length === 0) return stories;
  return stories
    .filter((story) => terms.every((term) => wordsOf(story).includes(term)))
    .map((story) => ({ story, rank: rankOf(story, terms) }))
    .sort((one, other) => one.rank - other.rank || Number(one.story.archived) - Number(other.story.archived))
    .map(({ story }) => story);
}

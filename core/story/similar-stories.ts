import MiniSearch from 'minisearch';
import type { Story } from '../../shared/story/story';
import { stemsOf } from '../../shared/text/words';

/** The entries that share more than one word with the query, the closest first. */
export function closest<Entry>(entries: Entry[], textOf: (entry: Entry) => string, query: string): Entry[] {
  const index = new MiniSearch({ fields: ['text'], tokenize: (text) => [...stemsOf(text)] });
  index.addAll(entries.map((entry, id) => ({ id, text: textOf(entry) })));
  return index
    .search(query)
    .filter(({ terms }) => terms.length > 1)
    .flatMap(({ id }) => entries[id as number] ?? []);
}

export function wordsOfStory({ title, draft, scenarios }: Story): string {
  return [title, draft, ...scenarios.map(({ gherkin }) => gherkin)].join('\n');
}

/** The other stories with scenarios that are like this one, the closest first. */
export function similarStories(story: Story, all: Story[]): Story[] {
  const others = all.filter(({ id, scenarios }) => id !== story.id && scenarios.length > 0);
  return closest(others, wordsOfStory, wordsOfStory(story));
}

import type { StoryItem } from '../story/story';

/** All that an item says, for telling whether a step reworded it. */
export function wordsOf(item: StoryItem): string {
  if ('gherkin' in item) return item.gherkin;
  if ('rules' in item)
    return JSON.stringify([
      item.name,
      item.hitPolicy,
      item.conditions,
      item.outcomes,
      item.rules,
      item.action,
    ]);
  return 'options' in item ? JSON.stringify([item.text, item.resolution]) : 'text' in item ? item.text : '';
}

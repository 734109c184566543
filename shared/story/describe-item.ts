import { scenarioName } from '../gherkin/parse-scenario';
import { clauseLead } from './clause';
import type { Item } from './item';
import type { Story, StoryItem } from './story';
import { ITEM_KINDS, ITEM_LISTS, NOTE_LISTS, type ItemList } from './item-kinds';

export const NOTE_TITLES = [...NOTE_LISTS, 'context' as const].map((list) => ({
  list,
  title: ITEM_KINDS[list].heading,
}));

/** Any item, in one line. */
export interface ListedItem extends Item {
  list: ItemList;
  noun: string;
  text: string;
  /** Accepting it replaces words or makes stories, so it is never accepted along with the rest. */
  alone: boolean;
}

export function textOf(item: StoryItem, language: string): string {
  if ('gherkin' in item) return scenarioName(item.gherkin);
  if ('background' in item)
    return item.background
      .split('\n')
      .slice(1)
      .map((line) => line.trim())
      .join(', ');
  if ('parts' in item) return item.parts.map(({ title }) => title).join('; ');
  if ('part' in item) return `${clauseLead(item.part, item.text, language)} ${item.text}`;
  return 'text' in item ? item.text : item.name;
}

export function listItems(story: Story): ListedItem[] {
  return ITEM_LISTS.flatMap((list) =>
    story[list].map((item: StoryItem) => ({
      id: item.id,
      state: item.state,
      origin: item.origin,
      follows: item.follows,
      decided: item.decided,
      list,
      noun: ITEM_KINDS[list].noun,
      text: textOf(item, story.language),
      alone: ITEM_KINDS[list].alone ?? ('revises' in item && item.revises !== undefined),
    })),
  );
}

/** What waits to be accepted or rejected. A question is answered instead. */
export function proposalsOf(story: Story): ListedItem[] {
  return listItems(story).filter(({ state, list }) => state === 'proposed' && list !== 'questions');
}

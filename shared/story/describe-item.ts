import { scenarioName } from '../gherkin/parse-scenario';
import { clauseLead } from './clause';
import type { Item } from './item';
import { isSuggested, recommendedOption } from './question';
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
  const rewordings = new Set(story.claims.flatMap(({ id, revises }) => (revises ? id : [])));
  // Accepting a scenario accepts its claim.
  const replaces = (item: StoryItem): boolean =>
    (item.revises ?? item.retires) !== undefined || ('claim' in item && rewordings.has(item.claim ?? ''));
  return ITEM_LISTS.flatMap((list) =>
    story[list].map((item: StoryItem) => ({
      id: item.id,
      state: item.state,
      origin: item.origin,
      follows: item.follows,
      decided: item.decided,
      list,
      noun: item.retires ? `${ITEM_KINDS[list].noun} to retire` : ITEM_KINDS[list].noun,
      text: textOf(item, story.language),
      alone: ITEM_KINDS[list].alone ?? replaces(item),
    })),
  );
}

/** What waits to be accepted or rejected. A question is answered instead, unless it comes with a suggested default. */
export function proposalsOf(story: Story): ListedItem[] {
  const defaults = new Map(
    story.questions.filter(isSuggested).map((one) => [one.id, recommendedOption(one)]),
  );
  return listItems(story).flatMap((item) => {
    if (item.list !== 'questions') return item.state === 'proposed' ? item : [];
    const option = defaults.get(item.id);
    return option ? { ...item, noun: 'Suggested default', text: `${item.text} ${option.text}` } : [];
  });
}

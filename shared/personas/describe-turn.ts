import { ITEM_KINDS, ITEM_LISTS, type ItemList } from '../story/item-kinds';
import type { Question } from '../story/question';
import type { Story, StoryItem } from '../story/story';
import type { Turn } from '../story/turn';
import { plural } from '../text/plural';

export function nounOf(list: ItemList): string {
  return list === 'clause' ? 'clause wording' : ITEM_KINDS[list].noun.toLowerCase();
}

function nounOfQuestion({ resolution, suggested }: Question): string {
  return resolution?.byPersona ? 'cited decision' : suggested ? 'suggested default' : 'question';
}

/** Such as "2 claims, 1 question". Empty when the turns added nothing. */
export function describeAdded(story: Story, turns: Turn[]): string {
  const added = new Set(turns.flatMap(({ items }) => items));
  return ITEM_LISTS.flatMap((list) => {
    const items: StoryItem[] = story[list].filter(({ id }) => added.has(id));
    const nouns = items.map((item) => ('options' in item ? nounOfQuestion(item) : nounOf(list)));
    return [...new Set(nouns)].map((noun) => plural(nouns.filter((one) => one === noun).length, noun));
  }).join(', ');
}

import { ITEM_KINDS, ITEM_LISTS, type ItemList } from '../story/item-kinds';
import type { Story } from '../story/story';
import type { Turn } from '../story/turn';
import { plural } from '../text/plural';

export function nounOf(list: ItemList): string {
  return list === 'clause' ? 'clause wording' : ITEM_KINDS[list].noun.toLowerCase();
}

/** Such as "2 claims, 1 question". Empty when the turns added nothing. */
export function describeAdded(story: Story, turns: Turn[]): string {
  const added = new Set(turns.flatMap(({ items }) => items));
  return ITEM_LISTS.flatMap((list) => {
    const count = story[list].filter(({ id }) => added.has(id)).length;
    return count > 0 ? plural(count, nounOf(list)) : [];
  }).join(', ');
}

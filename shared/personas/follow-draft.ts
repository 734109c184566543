import { ITEM_LISTS, type Story, type StoryItem } from '../story/story';
import { plural } from '../text/plural';
import { digest, gistOf, THE_DRAFT } from './memory';
import type { Passage } from './passage';
import type { Turn } from './turn';

function turnThatAdded({ conversation }: Story, { id }: StoryItem): Turn | undefined {
  return conversation.find(({ items }) => items.includes(id));
}

/** A persona took it from the draft, and nobody has decided or changed it since. */
export function belongsToDraft(story: Story, item: StoryItem): boolean {
  if (item.origin.kind !== 'stated' || (item.decided && item.decided.by !== THE_DRAFT)) return false;
  const offered = turnThatAdded(story, item)?.offered?.split(' ') ?? [];
  return offered.includes(digest(gistOf(item, story.language)));
}

/**
 * Sets aside what the draft has stopped saying, and brings back what it says again.
 * `saw` is the digest of the draft as the present turn saw it. Returns a note for the person, if one is due.
 */
export function followDraft(story: Story, draft: Passage, saw: string | undefined): string[] {
  const versionOf = (item: StoryItem): string | undefined => turnThatAdded(story, item)?.saw?.draft ?? saw;
  const quoteOf = ({ origin }: StoryItem): string => (origin.kind === 'stated' ? origin.quote : '');
  const holds = (item: StoryItem, others: StoryItem[]): boolean => {
    const longer = others
      .filter((other) => versionOf(other) !== versionOf(item))
      .flatMap((other) => draft.find(quoteOf(other)));
    // Words that have grown into a longer passage no longer stand alone.
    return draft
      .find(quoteOf(item))
      .some(
        ([from, to]) => !longer.some(([start, end]) => start <= from && end >= to && end - start > to - from),
      );
  };

  let setAside = 0;
  for (const items of ITEM_LISTS.map((list): StoryItem[] => story[list])) {
    for (const item of items.filter((candidate) => belongsToDraft(story, candidate))) {
      if (holds(item, items)) Object.assign(item, { state: 'accepted', decided: undefined });
      else if (item.state === 'accepted') {
        const decided = { by: THE_DRAFT, at: new Date().toISOString(), why: 'The draft no longer says this' };
        Object.assign(item, { state: 'rejected', decided });
        setAside++;
      }
    }
  }
  return setAside > 0 ? [`Set aside ${plural(setAside, 'item')} that the draft no longer states.`] : [];
}

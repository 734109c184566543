import { isDeepStrictEqual as isSame } from 'node:util';
import { scenarioName } from '../../shared/gherkin/parse-scenario';
import { REPLACED } from '../../shared/story/item';
import { ITEM_KINDS, ITEM_LISTS, type ItemList } from '../../shared/story/item-kinds';
import { isInOrderOf } from '../../shared/story/order';
import type { Story, StoryItem } from '../../shared/story/story';

const LONGEST_QUOTE = 60;
// A change to one of these brings changes to the later ones with it.
const CAUSES_FIRST = new Set<ItemList>(['questions', 'claims', 'tables', ...ITEM_LISTS]);

function quoted(words: string): string {
  const letters = [...words.replace(/\s+/g, ' ').trim()];
  return `“${letters.slice(0, LONGEST_QUOTE).join('')}${letters.length > LONGEST_QUOTE ? '…' : ''}”`;
}

function called(list: ItemList, item: StoryItem): string {
  const words =
    'gherkin' in item ? scenarioName(item.gherkin) : 'name' in item ? item.name : 'text' in item && item.text;
  return words ? quoted(words) : `the ${ITEM_KINDS[list].noun.toLowerCase()}`;
}

/** The most telling first. */
const DEEDS = [
  'decision on',
  'reopening of',
  'rejection of',
  'removal of',
  'acceptance of',
  'return of',
  'adding of',
  'move of',
  'change to',
] as const;

function deedOn(was: StoryItem | undefined, item: StoryItem): (typeof DEEDS)[number] | undefined {
  // Going stale is no deed.
  if (was && isSame({ ...was, basis: [] }, { ...item, basis: [] })) return undefined;
  if (was && 'options' in was && 'options' in item && !isSame(was.resolution, item.resolution))
    return item.resolution ? 'decision on' : 'reopening of';
  const claimOf = (one: StoryItem): unknown => ('claim' in one ? one.claim : undefined);
  if (was?.state === item.state && isSame(was.origin, item.origin) && claimOf(was) !== claimOf(item))
    return 'move of';
  // It only followed something else.
  if (item.follows && !('rules' in item && was?.state === item.state)) return undefined;
  if (!was) return 'adding of';
  if (was.state === item.state) return 'change to';
  if (item.state === 'rejected') return was.state === 'proposed' ? 'rejection of' : 'removal of';
  return was.state === 'rejected' ? 'return of' : 'acceptance of';
}

function nameItemChange(before: Story, after: Story): string | undefined {
  const changes = [...CAUSES_FIRST].flatMap((list) => {
    const earlier = new Map<string, StoryItem>(before[list].map((item) => [item.id, item]));
    return after[list].map((item) => ({ list, item, deed: deedOn(earlier.get(item.id), item) }));
  });
  // Words that make way for others are kept as rejected, and nobody meant to remove anything.
  const meant = changes.filter(({ item }) => item.decided?.why !== REPLACED);
  for (const deed of DEEDS) {
    const [first, ...others] = meant.filter((change) => change.deed === deed);
    if (first)
      return `${deed} ${called(first.list, first.item)}${others.length > 0 ? ` and ${others.length} more` : ''}`;
  }
  return undefined;
}

function nameAttaching({ attachments: before = [] }: Story, { attachments: after = [] }: Story): string {
  const added = after.filter((one) => !before.some((other) => isSame(one, other)));
  const gone = before.filter((one) => !after.some((other) => isSame(one, other)));
  const [first, ...others] = added.length > 0 ? added : gone;
  const what = first && others.length === 0 ? first.name : `${others.length + 1} files`;
  return `${added.length > 0 ? 'attaching' : 'removal'} of ${what}`;
}

/** What a step did, in words that follow “the”. It is read from the story, so a new kind of edit needs no name of its own. */
export function nameStep(unclean: Story, changed: Story): string {
  // An edit may leave a field undefined, which is the same as leaving it out.
  const [before, after] = JSON.parse(JSON.stringify([unclean, changed])) as [Story, Story];
  const differs = (...fields: (keyof Story)[]): boolean =>
    fields.some((field) => !isSame(before[field], after[field]));
  if (after.conversation.length > before.conversation.length) return 'personas’ review';
  if (differs('draft')) return 'change to the draft';
  if (differs('archived')) return after.archived ? 'archiving' : 'return from the archive';
  if (differs('attachments')) return nameAttaching(before, after);
  if (differs('title')) return 'change of title';
  if (differs('tags', 'folder', 'dependsOn', 'language', 'kind')) return 'change to the story’s details';
  if (differs('frame')) return 'change to a Background';
  if (differs('comments'))
    return (after.comments?.length ?? 0) < (before.comments?.length ?? 0)
      ? 'deletion of a comment'
      : 'comment';
  const ofItems = nameItemChange(before, after);
  if (ofItems) return ofItems;
  if (
    after.dismissed.length > before.dismissed.length &&
    after.dismissed.at(-1)?.finding.startsWith('no-example:')
  )
    return 'note that a decision needs no example';
  if (differs('dismissed'))
    return `${after.dismissed.length < before.dismissed.length ? 'return' : 'dismissal'} of a finding`;
  const reordered = ITEM_LISTS.find((list) => !isInOrderOf(after[list], before[list]));
  if (reordered) return `new order of the ${ITEM_KINDS[reordered].heading.toLowerCase()}`;
  return differs(...ITEM_LISTS) ? 'change to the map' : 'last edit';
}

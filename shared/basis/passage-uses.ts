import { keyOf, partsOf } from '../draft/draft-parts';
import { isWithdrawn, notRejected, type Ground, type Item } from '../story/item';
import { ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { isUndecided, isUrgent } from '../story/question';
import { findClause } from '../story/read-clause';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { Present } from './changes';
import { partsQuoted } from './grounds';
import { unusedParts } from './unused';

/** What came of a passage. Where several hold, the first of these counts. */
export type Outcome = 'contradicted' | 'stale' | 'unused' | 'questioned' | 'used' | 'proposed' | 'rejected';

export interface PassageUse {
  start: number;
  end: number;
  outcome: Outcome;
  /** The kind of card that was made of it. */
  as?: ItemList;
  /** The cards that rest on it, and then those that rest on them. */
  items: string[];
  /** The words by which an unused passage is filed. */
  quote?: string;
}

export interface MarkedDraft {
  /** The text that the places are in. */
  draft: string;
  passages: PassageUse[];
}

function add<K, V>(groups: Map<K, V[]>, key: K, value: V): void {
  if (!groups.get(key)?.push(value)) groups.set(key, [value]);
}

/** The item that a ground belongs to. */
const holderOf = ({ on, id, table }: Ground): string | undefined =>
  on === 'column' ? table : on === 'claim' || on === 'decision' || on === 'scenario' ? id : undefined;

/** Whether a card goes back to the draft, by itself or through what it rests on. It reads no draft. */
export function comesFromDraft(story: Story, card: Item & { says?: string }): boolean {
  const reached = new Set([card]);
  for (const item of reached) {
    const { basis = [] } = item;
    if (basis.some(({ on }) => on === 'draft')) return true;
    if (item.says && story.draft.includes(item.says)) return true;
    const holders = basis.flatMap((ground) => holderOf(ground) ?? []);
    if (holders.length > 0)
      for (const other of notRejected(itemsOf(story))) if (holders.includes(other.id)) reached.add(other);
  }
  return false;
}

interface Link {
  item: StoryItem;
  list: ItemList;
  /** The card was made of the passage, is stale since it changed, asks about it, or sets a source against it. */
  how: 'made' | 'stale' | 'asks' | 'disputes';
}

function linksByKey(story: Story): Map<string, Link[]> {
  const links = new Map<string, Link[]>();
  const present = new Present(story);
  for (const list of ITEM_LISTS) {
    for (const item of story[list].filter((one) => !isWithdrawn(one))) {
      const isAbout = 'about' in item && Boolean(item.about);
      for (const ground of item.basis?.filter(({ on }) => on === 'draft') ?? [])
        add(links, keyOf(ground), { item, list, how: isAbout || ground.partly ? 'asks' : 'made' });
      const isOpenQuestion = 'options' in item && isUndecided(item);
      for (const { part } of item.state === 'accepted' ? present.changesUnder(item) : [])
        if (part) add(links, part.key, { item, list, how: isOpenQuestion ? 'made' : 'stale' });
      if ('options' in item && item.says && isUrgent(item) && item.state !== 'rejected')
        for (const { key } of partsQuoted(story, item.says, 'claims'))
          add(links, key, { item, list, how: 'disputes' });
    }
  }
  return links;
}

function outcomeOf(links: Link[], isUnused: boolean): Pick<PassageUse, 'outcome' | 'as'> | undefined {
  const isAsking = ({ item }: Link): boolean => 'options' in item && isUndecided(item);
  const isUnsettled = ({ item }: Link): boolean =>
    'options' in item && (item.resolution?.kind ?? 'deferred') === 'deferred';
  const made = (state: StoryItem['state']): Link | undefined =>
    links.find(({ how, item }) => (how === 'made' || how === 'disputes') && item.state === state);
  if (links.some((link) => link.how === 'disputes' && isUnsettled(link))) return { outcome: 'contradicted' };
  if (links.some(({ how }) => how === 'stale')) return { outcome: 'stale' };
  if (isUnused) return { outcome: 'unused' };
  if (links.some(isAsking)) return { outcome: 'questioned' };
  const [used, proposed] = [made('accepted'), made('proposed')];
  if (used) return { outcome: 'used', as: used.list };
  if (proposed) return { outcome: 'proposed', as: proposed.list };
  return made('rejected') && { outcome: 'rejected' };
}

/** Each passage of the draft that something came of, or that is listed as unused, in order. None overlaps another. */
export function passageUses(story: Story): PassageUse[] {
  const links = linksByKey(story);
  const unused = new Set(unusedParts(story));
  const resting = new Map<string | undefined, string[]>();
  for (const { id, basis = [] } of notRejected(itemsOf(story)))
    for (const ground of basis) add(resting, holderOf(ground), id);

  // A requirement can be a claim and an example at once.
  const spans: { start: number; end: number; links: Link[]; quote?: string }[] = [];
  for (const part of partsOf(story)) {
    const last = spans.at(-1);
    const span = last && part.start < last.end ? last : { start: part.start, end: 0, links: [] };
    if (span !== last) spans.push(span);
    Object.assign(span, {
      end: Math.max(span.end, part.end),
      links: [...span.links, ...(links.get(part.key) ?? [])],
      ...(unused.has(part) && { quote: part.quote }),
    });
  }
  const passages = spans.flatMap(({ links: own, ...span }): PassageUse | [] => {
    const outcome = outcomeOf(own, span.quote !== undefined);
    if (!outcome) return [];
    const shown = own.filter(({ item }) => item.state !== 'rejected' || outcome.outcome === 'rejected');
    const items = new Set(shown.map(({ item }) => item.id));
    for (const id of items) for (const other of resting.get(id) ?? []) items.add(other);
    return { ...span, ...outcome, items: [...items] };
  });
  const clause = findClause(story.draft);
  if (!clause || passages.some(({ start, end }) => start < clause.end && clause.start < end)) return passages;
  const opening: PassageUse = {
    start: clause.start,
    end: clause.end + (/^[.!。]/.test(story.draft.charAt(clause.end)) ? 1 : 0),
    outcome: 'used',
    as: 'clause',
    items: [],
  };
  return [opening, ...passages].sort((one, other) => one.start - other.start);
}

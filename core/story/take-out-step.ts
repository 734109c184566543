import { itemsOf, type Story } from '../../shared/story/story';
import { ITEM_LISTS } from '../../shared/story/item-kinds';

type Field = keyof Story;

/** No item rests on these. */
const APART = new Set<string>([
  'title',
  'archived',
  'tags',
  'folder',
  'dependsOn',
  'dismissed',
  'conversation',
  'comments',
] satisfies Field[]);

const text = (value: unknown): string => JSON.stringify(value) ?? '';
const keyOf = (entry: unknown): string => (entry as { id?: string }).id ?? text(entry);
const CLASH = Symbol('both changed it');

function mergeValue(before: unknown, after: unknown, now: unknown): unknown {
  if (text(before) === text(after)) return now;
  return text(now) === text(after) ? before : CLASH;
}

function mergeList(before: unknown[], after: unknown[], now: unknown[]): unknown {
  const [was, became, is] = [before, after, now].map(
    (list) => new Map(list.map((entry) => [keyOf(entry), entry])),
  ) as [Map<string, unknown>, Map<string, unknown>, Map<string, unknown>];
  const shared = (one: typeof was, other: typeof was): string =>
    [...one.keys()].filter((key) => other.has(key)).join();
  const hasMoved = shared(was, became) !== shared(became, was);
  if (hasMoved && shared(is, became) !== shared(became, is)) return CLASH;
  const [leading, other] = hasMoved ? [was, is] : [is, was];
  const order = [...leading.keys()];
  [...other.keys()].forEach((key, at) => leading.has(key) || order.splice(at, 0, key));
  const merged = order.map((key) => mergeValue(was.get(key), became.get(key), is.get(key)));
  return merged.includes(CLASH) ? CLASH : merged.filter((entry) => entry !== undefined);
}

const fieldsOf = (...stories: Story[]): Field[] => [...new Set(stories.flatMap(Object.keys))] as Field[];

/** The items that differ, in both their forms, and whether something differs that any item may rest on. */
function changesBetween(one: Story, other: Story): { ids: string[]; words: string; isGround: boolean } {
  const [ours, theirs] = [one, other].map((story) => new Set(itemsOf(story).map(text)));
  const items = [...itemsOf(one), ...itemsOf(other)].filter(
    (item) => !ours?.has(text(item)) || !theirs?.has(text(item)),
  );
  const isGround = fieldsOf(one, other).some(
    (field) =>
      !APART.has(field) &&
      !ITEM_LISTS.some((list) => list === field) &&
      text(one[field]) !== text(other[field]),
  );
  const comments = other.comments?.filter((comment) => !text(one.comments).includes(text(comment)));
  return { ids: items.map(({ id }) => id), words: text([items, comments]), isGround };
}

function areEntangled(before: Story, after: Story, now: Story): boolean {
  const [step, since] = [changesBetween(before, after), changesBetween(after, now)];
  const bearsOn = (one: typeof step, other: typeof step): boolean =>
    (one.isGround && other.ids.length > 0) || one.ids.some((id) => other.words.includes(`"${id}"`));
  return bearsOn(step, since) || bearsOn(since, step);
}

/**
 * The story as it is `now`, without the step that once led from `before` to `after`, and with all that was done since.
 * Undefined where the two touch the same thing, or one rests on the other.
 */
export function takeOutStep(before: Story, after: Story, now: Story): Story | undefined {
  if (areEntangled(before, after, now)) return undefined;
  const fields = fieldsOf(now, before).map((field) => {
    const [was, became, is] = [before[field], after[field], now[field]];
    const whole = mergeValue(was, became, is);
    const areLists = Array.isArray(was) && Array.isArray(became) && Array.isArray(is);
    return [field, whole === CLASH && areLists ? mergeList(was, became, is) : whole] as const;
  });
  return fields.some(([, value]) => value === CLASH) ? undefined : (Object.fromEntries(fields) as Story);
}

import type { StoryView } from '../status/view';
import { textOf } from '../story/describe-item';
import { isWithdrawn, REPLACED, type Origin, type Stamp } from '../story/item';
import { ITEM_KINDS, ITEM_LISTS, type ItemList } from '../story/item-kinds';
import type { Question } from '../story/question';
import type { Story, StoryItem } from '../story/story';
import type { Table } from '../story/table';
import { columnSentences } from '../tables/column-sentence';
import { digest } from '../tables/digest';
import {
  backgroundsDigest,
  columnDigest,
  placesIn,
  standingOf,
  type Meeting,
  type Standing,
} from './meeting';

/** One way in which the story now differs from what the meeting found. */
export interface Happening {
  what:
    | 'Decided'
    | 'Deferred'
    | 'Reopened'
    | 'Asked'
    | 'Added'
    | 'Accepted'
    | 'Changed'
    | 'Kept'
    | 'Rejected'
    | 'Removed'
    | 'Withdrawn'
    | 'Came back'
    | 'Dismissed'
    | 'No longer open';
  /** The kind of thing, where the text does not show it. */
  noun?: string;
  text: string;
  answer?: string;
  /** The answer that the meeting found, and overturned. */
  earlier?: string;
  /** Missing where the story does not record who it was. */
  stamp?: Stamp;
  item?: string;
}

const stampOf = (origin: Origin | undefined): Stamp | undefined =>
  origin?.kind === 'answered' ? origin : undefined;

function latestSince(since: string, ...stamps: (Stamp | undefined)[]): Stamp | undefined {
  const recent = stamps.flatMap((stamp) =>
    stamp && stamp.at >= since ? { by: stamp.by, at: stamp.at } : [],
  );
  return recent.sort((one, other) => one.at.localeCompare(other.at)).at(-1);
}

function ofQuestion(item: Question, was: Standing | undefined, now: Standing, since: string): Happening[] {
  const { id, text, resolution, origin, decided } = item;
  if (resolution) {
    const stamp = latestSince(since, resolution);
    const isDeferred = resolution.kind === 'deferred';
    if (stamp ?? now.answer !== was?.answer) {
      const earlier = was?.isDeferred || was?.answer === now.answer ? undefined : was?.answer;
      const [what, answer] = isDeferred
        ? ['Deferred' as const, resolution.text]
        : [earlier ? ('Changed' as const) : ('Decided' as const), now.answer];
      return [{ what, text, answer, earlier, stamp: stamp ?? latestSince(since, decided), item: id }];
    }
    const kept = latestSince(since, decided);
    return kept ? [{ what: 'Kept', text, answer: now.answer, stamp: kept, item: id }] : [];
  }
  if (was?.answer !== undefined) return [{ what: 'Reopened', text, item: id }];
  const hasNewOptions = was !== undefined && was.options !== now.options;
  const stamp = latestSince(since, stampOf(origin), hasNewOptions ? decided : undefined);
  return stamp ? [{ what: was ? 'Changed' : 'Asked', noun: was && 'Question', text, stamp, item: id }] : [];
}

function changeOf(
  item: StoryItem,
  was: Standing | undefined,
  now: Standing,
  isStamped: boolean,
): Happening['what'] | undefined {
  if (now.state === 'proposed') return undefined;
  if (now.state === 'rejected') {
    // A rewording or a retirement that was carried out shows on the item that it was for.
    const isCarriedOut = item.decided?.why === REPLACED || (item.retires && item.decided?.why);
    if (was?.state === 'rejected' || isCarriedOut) return undefined;
    if (was?.state === 'accepted') return isWithdrawn(item) ? 'Withdrawn' : 'Removed';
    // What was added and taken out again has left nothing behind.
    return isStamped && (was ?? item.origin.kind !== 'answered') ? 'Rejected' : undefined;
  }
  if (was?.state === 'accepted') return was.words !== now.words ? 'Changed' : isStamped ? 'Kept' : undefined;
  if (was?.state === 'rejected' && item.follows) return 'Came back';
  if (was ?? item.origin.kind === 'proposed') return 'Accepted';
  return item.follows && 'text' in item && item.origin.kind === 'answered' ? 'Decided' : 'Added';
}

function ofItem(
  list: ItemList,
  item: StoryItem,
  language: string,
  { outset, started }: Meeting,
): Happening[] {
  const [was, now] = [outset.items[item.id], standingOf(item, language)];
  if ('options' in item && item.state !== 'rejected') return ofQuestion(item, was, now, started);
  // Code rewrites what follows its basis, so an earlier stamp does not speak for the new words.
  const stamp = isWithdrawn(item) ? undefined : latestSince(started, item.decided, stampOf(item.origin));
  const what = changeOf(item, was, now, stamp !== undefined);
  const noun = item.retires ? 'Retirement' : item.revises ? 'Rewording' : ITEM_KINDS[list].noun;
  if (!what) return [];
  return [
    { what, noun: what === 'Decided' ? undefined : noun, text: textOf(item, language), stamp, item: item.id },
  ];
}

function ofColumns(table: Table, told: Set<string | undefined>, { outset, started }: Meeting): Happening[] {
  const before = outset.columns[table.id] ?? {};
  const changed = table.rules.filter((rule) => before[rule.id] !== columnDigest(table, rule));
  const sentences = changed.length > 0 ? columnSentences(table) : undefined;
  const decided = changed.flatMap((rule): Happening | [] => {
    const stamp = latestSince(started, stampOf(rule.origin));
    if (!stamp || (rule.claim && told.has(rule.claim))) return [];
    const what = rule.id in before ? 'Changed' : rule.closed?.as === 'deferred' ? 'Deferred' : 'Decided';
    return { what, noun: table.name, text: sentences?.get(rule.id) ?? '', stamp, item: rule.id };
  });
  const isOtherwiseChanged =
    Object.keys(before).some((id) => !table.rules.some((rule) => rule.id === id)) ||
    changed.some(
      ({ origin, claim }) => !latestSince(started, stampOf(origin)) && !(claim && told.has(claim)),
    );
  return isOtherwiseChanged && table.state === 'accepted' && !told.has(table.id)
    ? [...decided, { what: 'Changed', noun: ITEM_KINDS.tables.noun, text: table.name, item: table.id }]
    : decided;
}

/** Only among the cards that were there and still are, since any other is told of by itself. */
function isRearranged(story: Story, { outset: { places = [] } }: Meeting): boolean {
  const now = placesIn(story);
  const [earlier, present] = [new Map(places), new Map(now)];
  const before = places.flatMap(([id, claim]) =>
    present.has(id) ? [[id, claim && present.has(claim) ? claim : null]] : [],
  );
  return JSON.stringify(before) !== JSON.stringify(now.filter(([id]) => earlier.has(id)));
}

/** Read from the story as it is now, so that a decision that was undone or changed never shows as it was. */
export function happeningsOf({ story, title, blockers, deferred }: StoryView, meeting: Meeting): Happening[] {
  const { outset, started } = meeting;
  const ofItems = ITEM_LISTS.flatMap((list) =>
    story[list].flatMap((item: StoryItem) => ofItem(list, item, story.language, meeting)),
  );
  const told = new Set(ofItems.map(({ item }) => item));
  const tables = story.tables.filter(({ state }) => state !== 'rejected');
  const accounted = new Set([...told, ...[...blockers, ...deferred].map(({ item }) => item)]);
  const all: Happening[] = [
    ...ofItems,
    ...tables.flatMap((table) => ofColumns(table, told, meeting)),
    ...story.dismissed.flatMap(({ finding, reason, ...rest }): Happening | [] => {
      const stamp = latestSince(started, rest);
      const check = finding.split(':')[0]?.replaceAll('-', ' ');
      return stamp
        ? { what: 'Dismissed', noun: 'Finding', text: check ?? '', answer: reason || undefined, stamp }
        : [];
    }),
    // Narrowing the other story settles one, and leaves no mark on this.
    ...Object.entries(outset.contradictions).flatMap(([id, text]): Happening | [] =>
      accounted.has(id) ? [] : { what: 'No longer open', text },
    ),
  ];
  if (title !== outset.title && !story.titles.some(({ id }) => told.has(id)))
    all.push({ what: 'Changed', noun: 'Title', text: title });
  if (backgroundsDigest(story) !== outset.backgrounds && !story.backgrounds.some(({ id }) => told.has(id)))
    all.push({ what: 'Changed', text: 'A Background' });
  if (isRearranged(story, meeting)) all.push({ what: 'Changed', text: 'The arrangement of the map' });
  if (digest(story.draft) !== outset.draft) all.push({ what: 'Changed', text: 'The draft' });
  return all.sort((one, other) => (one.stamp?.at ?? '').localeCompare(other.stamp?.at ?? ''));
}

/** Somebody at the meeting did it, while the meeting lasted. */
export function isOfMeeting({ by, at }: Stamp, { started, ended, voices }: Meeting): boolean {
  return voices.includes(by) && at >= started && (ended === undefined || at <= ended);
}

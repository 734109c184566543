import { readClause } from '../../shared/story/read-clause';
import { itemsOf, type Story } from '../../shared/story/story';
import type { Ticket } from '../../shared/story/ticket';
import { digestOf, PASTE_SOURCE, readRecord, type Arrival } from './import-record';

const SAME_WISH = 1;
const SAME_STORY = 0.7;
const SAME_KEYED_STORY = 0.5;
// Comparing every pair is quadratic, so a rewritten file is searched only this far from each story's place.
const NEIGHBOURS = 50;

// Every story has these, so they say nothing about which one it is.
const FILLER = /\b(?:as|an?|the|i|want|need|would|like|to|be|able|so|that|can|in|order|of|my|and)\b/g;

const wordsOf = (text: string): Set<string> =>
  new Set(
    text
      .slice(0, 5000)
      .toLowerCase()
      .replace(FILLER, '')
      .match(/\p{L}+/gu),
  );

function sharedWords(a: Set<string>, b: Set<string>): number {
  let shared = 0;
  for (const word of a) if (b.has(word)) shared++;
  return (2 * shared) / (a.size + b.size || 1);
}

interface Traits {
  title: string;
  want: string;
  words: Set<string>;
}

function traitsOf({ title, draft }: { title: string; draft: string }): Traits {
  const { actor, capability } = readClause(draft);
  return { title, want: capability ? `${actor} ${capability}`.toLowerCase() : '', words: wordsOf(draft) };
}

/** A guess may cost a draft that the file no longer has, but never what people decided about it. */
function isRefined(story: Story): boolean {
  const fromDraft = story.claims.filter(({ origin, decided }) => origin.kind === 'stated' && !decided);
  return itemsOf(story).length > fromDraft.length;
}

/** `SAME_WISH` or more when title or wish is the same. */
function likeness(a: Traits, b: Traits): number {
  const same = (a.title && a.title === b.title) || (a.want && a.want === b.want);
  return sharedWords(a.words, b.words) + (same ? SAME_WISH : 0);
}

function indexBy(stories: Story[], keysOf: (story: Story) => (string | undefined)[]): Map<string, Story[]> {
  const index = new Map<string, Story[]>();
  for (const story of stories) {
    for (const key of new Set(keysOf(story))) {
      if (key && !index.get(key)?.push(story)) index.set(key, [story]);
    }
  }
  return index;
}

const ticketId = (ticket?: Ticket): string =>
  ticket ? `${ticket.site.replace(/\/+$/, '')} ${ticket.id}` : '';

/** Two sites can each have their own SHOP-1. */
function isOtherTicket({ ticket }: Story, { entry }: Arrival): boolean {
  return Boolean(ticket && entry.ticket) && ticketId(ticket) !== ticketId(entry.ticket);
}

/** For each entry of one file, the story that it was imported as before, if any. No story is matched twice. */
export function matchStories(arrivals: Arrival[], stories: Story[]): (Story | undefined)[] {
  const matches: (Story | undefined)[] = arrivals.map(() => undefined);
  const taken = new Set<Story>();
  const pair = (at: number, story: Story | undefined): void => {
    if (!story || matches[at] || taken.has(story)) return;
    matches[at] = story;
    taken.add(story);
  };
  const pass = (
    candidates: (arrival: Arrival) => Story[] | undefined,
    fits?: (story: Story, arrival: Arrival) => boolean,
  ): void =>
    arrivals.forEach((arrival, at) => {
      if (!matches[at])
        pair(
          at,
          candidates(arrival)?.find(
            (story) =>
              !taken.has(story) && !isOtherTicket(story, arrival) && (fits?.(story, arrival) ?? true),
          ),
        );
    });

  const byId = indexBy(stories, ({ id }) => [id]);
  const byKey = indexBy(stories, (story) => [readRecord(story).key]);
  const byText = indexBy(stories, (story) => [readRecord(story).draft, digestOf(story.draft.trimEnd())]);
  const byTicket = indexBy(stories, ({ ticket }) => [ticketId(ticket)]);
  const byTitle = indexBy(stories, (story) => [readRecord(story).title]);
  const sameKey = ({ entry }: Arrival): Story[] | undefined => byKey.get(entry.key ?? '');
  const sameText = ({ entry }: Arrival): Story[] | undefined => byText.get(digestOf(entry.draft));
  const sameSource = (story: Story, { source }: Arrival): boolean =>
    source !== PASTE_SOURCE && readRecord(story).source === source;
  const sameTitle = (story: Story, { entry }: Arrival): boolean =>
    (entry.parts && entry.parts.title === undefined) ||
    (readRecord(story).title ?? digestOf(entry.title)) === digestOf(entry.title);

  pass(({ entry }) => byId.get(entry.story ?? ''));
  pass(({ entry }) => byTicket.get(ticketId(entry.ticket)));
  pass(sameKey, (story, arrival) => Boolean(arrival.entry.tracker) && sameSource(story, arrival));
  // Rows may share a description and still be different stories, so the title or the tracker must agree.
  pass(
    sameText,
    (story, arrival) =>
      sameTitle(story, arrival) &&
      !(arrival.entry.tracker && readRecord(story).key && readRecord(story).key !== arrival.entry.key),
  );
  // Two files, or two repositories, can each have their own number 1.
  pass(
    sameKey,
    (story, arrival) =>
      (sameSource(story, arrival) && !arrival.entry.key?.startsWith('ID-')) ||
      likeness(traitsOf(story), traitsOf(arrival.entry)) >= SAME_KEYED_STORY,
  );
  // A list of bare titles has nothing else to go by.
  pass(({ entry }) => {
    const isBare =
      entry.parts && !entry.key && entry.parts.description === undefined && entry.draft === entry.title;
    const titled = isBare ? byTitle.get(digestOf(entry.title)) : undefined;
    return titled?.length === 1 ? titled : undefined;
  });

  // What is left has no key to go by: a story that vanished from the file and one like it that appeared are one.
  const waiting = arrivals.flatMap((arrival, at) =>
    matches[at] || arrival.entry.tracker ? [] : { ...arrival, at },
  );
  const vanished = stories.filter(
    (story) => !taken.has(story) && waiting[0] && sameSource(story, waiting[0]),
  );
  const known = vanished.map((story) => ({ story, key: readRecord(story).key, traits: traitsOf(story) }));
  const pairs = (known.length > 0 ? waiting : []).flatMap(({ entry, at }, place) => {
    const traits = traitsOf(entry);
    const near = Math.round((place * known.length) / waiting.length);
    return known
      .slice(Math.max(0, near - NEIGHBOURS), near + NEIGHBOURS)
      .filter(({ key }) => !key || !entry.key || key.startsWith('ID-'))
      .map(({ story, traits: old }) => ({ at, story, score: likeness(traits, old) }))
      .filter(({ story, score }) => score >= (isRefined(story) ? SAME_WISH : SAME_STORY));
  });
  for (const { at, story } of pairs.sort((a, b) => b.score - a.score)) pair(at, story);
  return matches;
}

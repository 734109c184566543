import { claimAbove } from '../editing/places';
import type { StoryView } from '../status/view';
import { backgroundOf } from '../story/backgrounds';
import { describeClosing } from '../story/decisions';
import { textOf } from '../story/describe-item';
import { notRejected, type Item } from '../story/item';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import type { Rule, Table } from '../story/table';
import { describeColumn } from '../tables/describe-column';
import { digest } from '../tables/digest';

export const TIMEBOX_MINUTES = 25;

/** As much of an item as tells whether it has changed. */
export interface Standing {
  state: Item['state'];
  words: string;
  answer?: string;
  isDeferred?: boolean;
  options?: string;
}

/** The story as the meeting found it. */
export interface Outset {
  title: string;
  draft: string;
  backgrounds: string;
  items: Record<string, Standing>;
  /** The claims and scenarios in order, each with the claim that it stood under. */
  places?: [id: string, claim: string | null][];
  /** By table, then by column. */
  columns: Record<string, Record<string, string>>;
  /** The other stories that it contradicted, by the contradiction's id. */
  contradictions: Record<string, string>;
}

/** It keeps no list of what was done: the minutes compare the story with its outset, so an undo leaves no trace. */
export interface Meeting {
  /** ISO 8601. */
  started: string;
  ended?: string;
  present: string[];
  /** Those who came late or left early. */
  forAPart?: string[];
  /** Whose name the next decision gets. */
  decider: string;
  /** Every name that has been the decider's. */
  voices: string[];
  outset: Outset;
}

export function standingOf(item: StoryItem, language: string): Standing {
  const words = 'gherkin' in item ? item.gherkin : textOf(item, language);
  const standing = { state: item.state, words: digest(words) };
  if (!('options' in item)) return standing;
  const { resolution, options } = item;
  return {
    ...standing,
    answer: resolution && describeClosing(resolution),
    isDeferred: resolution?.kind === 'deferred',
    options: digest(JSON.stringify(options.map(({ text, consequence }) => [text, consequence]))),
  };
}

export const columnDigest = (table: Table, rule: Rule): string => digest(describeColumn(table, rule));

export function backgroundsDigest(story: Story): string {
  const claims = [undefined, ...story.claims.map(({ id }) => id)];
  return digest(
    claims
      .flatMap((claim) => backgroundOf(story, claim) ?? [])
      .sort()
      .join(),
  );
}

export function placesIn(story: Story): NonNullable<Outset['places']> {
  return notRejected([...story.claims, ...story.scenarios]).map((one) => [one.id, claimAbove(story, one)]);
}

export function startMeeting({ story, title, blockers }: StoryView, present: string[], now: Date): Meeting {
  const columnsOf = (table: Table): Record<string, string> =>
    Object.fromEntries(table.rules.map((rule) => [rule.id, columnDigest(table, rule)]));
  const outset: Outset = {
    title,
    draft: digest(story.draft),
    backgrounds: backgroundsDigest(story),
    items: Object.fromEntries(itemsOf(story).map((item) => [item.id, standingOf(item, story.language)])),
    places: placesIn(story),
    columns: Object.fromEntries(story.tables.map((table) => [table.id, columnsOf(table)])),
    contradictions: Object.fromEntries(
      blockers.flatMap(({ against, item, message }) => (against && item ? [[item, message]] : [])),
    ),
  };
  const decider = present[0] ?? '';
  return { started: now.toISOString(), present, decider, voices: [decider], outset };
}

/** Such as “Olive, Tom and Ana”. */
export function together(names: string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}

/** Names as people type them: one on each line, with commas between, or as `together` writes them. */
export function readNames(text: string): string[] {
  const names = text.split(/[\n,;，、]|\s(?:and|&)(?=\s|$)/i).map((name) => name.replace(/\s+/g, ' ').trim());
  const key = (name: string): string => name.toLowerCase();
  return names.filter((name, at) => name && names.findIndex((other) => key(other) === key(name)) === at);
}

export function giveFloor(meeting: Meeting, decider: string): Meeting {
  return { ...meeting, decider, voices: [...new Set([...meeting.voices, decider])] };
}

/** Everyone stays everyone. One person who has left hands over to the first who is present. */
export function deciderAmong(present: string[], meeting: Meeting): string {
  if (present.includes(meeting.decider)) return meeting.decider;
  return meeting.present.includes(meeting.decider) ? (present[0] ?? '') : together(present);
}

export function changePresent(meeting: Meeting, present: string[]): Meeting {
  const moved = [...meeting.present, ...present].filter(
    (name) => meeting.present.includes(name) !== present.includes(name),
  );
  const forAPart = [...new Set([...(meeting.forAPart ?? []), ...moved])];
  return giveFloor({ ...meeting, present, forAPart }, deciderAmong(present, meeting));
}

import { Failure } from '../contract/failure';
import { dissolveBackgrounds, withRuleBackground } from '../story/backgrounds';
import { describeClosing } from '../story/decisions';
import { textOf } from '../story/describe-item';
import { ITEM_KINDS, ITEM_LISTS, type ItemList } from '../story/item-kinds';
import { KEPT, OUTDATED, type Ground, type Stamp } from '../story/item';
import { isOpen } from '../story/question';
import { itemsOf, type Story, type StoryItem } from '../story/story';
import { tableChanges, type TableChanges } from '../tables/table-changes';
import { writeMarkdownTable } from '../tables/write-markdown';
import { quoted } from '../text/plain-text';
import { Present, rebase, type Change } from './changes';
import { repeatsFigure } from './item-figures';
import { updateOf } from './updates';

/** What changed under an item, for a person to read. */
export interface ShownChange {
  /** Such as “The draft”. */
  what: string;
  before: string;
  /** Null where it is gone. */
  after: string | null;
  /** Nothing was reworded: the answer in `after` goes against the words in `before`, or may. */
  against?: Change['against'];
  /** How it bears on the item, where that is not plain. */
  why?: string;
}

/** An accepted item whose basis no longer reads as it did. */
export interface StaleItem {
  item: string;
  list: ItemList;
  message: string;
  changes: ShownChange[];
  /** What Update would make of it. Null where it has to be reworded by hand. */
  update: string | null;
  /** What Update would do to a table's columns. */
  columns?: TableChanges;
}

/** A change in a document that a decision was cited from. Only core can see those. */
export type SourceChange = ShownChange & { item: string };

function whatIs(story: Story, { on, id, table, elsewhere }: Ground): string {
  const question = story.questions.find((candidate) => candidate.id === id)?.text;
  const name = story.tables.find((candidate) => candidate.id === table)?.name;
  const answer = `The answer to ${question ? quoted(question) : 'its question'}`;
  const setter = on === 'figure' && !question ? itemsOf(story).find((one) => one.id === id) : undefined;
  return {
    draft: 'The draft',
    figure: setter ? quoted(textOf(setter, story.language)) : id ? answer : 'The draft',
    clause: 'The draft’s value clause',
    decision: elsewhere ? `The answer in ${quoted(elsewhere)}` : answer,
    dispute: answer,
    claim: 'Its claim',
    column: `Its column in ${name ? quoted(name) : 'the table'}`,
    scenario: 'Its scenario',
    source: id ?? 'Its source',
  }[on];
}

function whyFigureMatters(story: Story, item: StoryItem, ground: Ground): string {
  return repeatsFigure(story, item, ground)
    ? 'This card has the same figure. Keep it if it means something else by it.'
    : 'This scenario stands under no claim, so its own figures may have been chosen to suit that one.';
}

function shown(story: Story, item: StoryItem, { was, now, against }: Change): ShownChange {
  const words = ({ text, under }: Ground): string => (under ? `${under}:\n${text}` : text);
  return {
    what: whatIs(story, was),
    before: words(was),
    after: now?.text ? words(now) : null,
    ...(against && { against }),
    ...(was.on === 'figure' && { why: whyFigureMatters(story, item, was) }),
  };
}

export function describeChange({ what, before, after, against }: ShownChange): string {
  if (against) return `${what} ${against} against ${quoted(before)}.`;
  if (after === null) return `${what} no longer says ${quoted(before)}.`;
  return before.includes('\n') || after.includes('\n')
    ? `${what} has changed.`
    : `${what} now says ${quoted(after)}.`;
}

/** All that Update could change in an item. */
export function wholeText(item: StoryItem, language: string): string {
  if ('gherkin' in item) return item.gherkin;
  if ('rules' in item) return writeMarkdownTable(item);
  if ('options' in item && item.resolution) return `${item.text}\n${describeClosing(item.resolution)}`;
  return 'text' in item ? item.text : textOf(item, language);
}

/** Every stale item of a story. Each screen, count and command takes them from here. */
export function staleItems(story: Story, sources: SourceChange[] = []): StaleItem[] {
  const present = new Present(story);
  return ITEM_LISTS.flatMap((list) =>
    story[list].flatMap((item: StoryItem): StaleItem | [] => {
      if (item.state !== 'accepted' || ('options' in item && isOpen(item))) return [];
      const found = present.changesUnder(item);
      const cited = sources.flatMap(({ item: id, ...change }) => (id === item.id ? change : []));
      const changes = [...found.map((change) => shown(story, item, change)), ...cited];
      if (!changes[0]) return [];
      const { fields } = (cited.length === 0 && updateOf(story, list, item, found)) || {};
      const noun = list === 'questions' ? 'The answer to' : ITEM_KINDS[list].noun;
      return {
        item: item.id,
        list,
        message: `${noun} ${quoted(textOf(item, story.language))} is stale. ${describeChange(changes[0])}`,
        changes,
        update: fields ? wholeText({ ...item, ...fields }, story.language) : null,
        ...(fields && 'rules' in item && { columns: tableChanges(item, { ...item, ...fields }) }),
      };
    }),
  );
}

/** A scenario whose claim or column is gone stands by itself. */
export function detach(story: Story, item: StoryItem, changes: Change[]): void {
  if (!('gherkin' in item)) return;
  const gone = changes.filter(({ now }) => !now).map(({ was }) => was);
  if (gone.some(({ on }) => on === 'claim'))
    Object.assign(item, { gherkin: withRuleBackground(story, item), claim: undefined });
  const rules = item.covers?.rules.filter(
    (rule) => !gone.some(({ on, id }) => on === 'column' && id === rule),
  );
  item.covers = item.covers && rules?.length ? { ...item.covers, rules } : undefined;
}

/** A person has seen what changed, and the item stays as it is. False if it was not stale. */
export function keepItem(story: Story, item: StoryItem, stamp: Stamp): boolean {
  const changes = new Present(story).changesUnder(item);
  if (changes.length === 0) return false;
  detach(story, item, changes);
  rebase(item, changes);
  item.decided = { ...stamp, why: KEPT };
  return true;
}

/** Taking out what the draft no longer says is no verdict on those words, should they come back. */
export function rejectItem(story: Story, item: StoryItem, stamp: Stamp, why?: string): void {
  const isOutdated =
    item.state === 'accepted' && new Present(story).changesUnder(item).some(({ was }) => was.on === 'draft');
  Object.assign(item, {
    state: 'rejected',
    decided: { ...stamp, why: why ?? (isOutdated ? OUTDATED : undefined) },
  });
}

/** Gives a stale item the words that follow from the change. One that is not stale stays as it is. */
export function updateItem(story: Story, list: ItemList, item: StoryItem, stamp: Stamp): void {
  const changes = new Present(story).changesUnder(item);
  if (changes.length === 0) return;
  const update = updateOf(story, list, item, changes);
  if (!update) {
    const message = `No new wording for ${quoted(textOf(item, story.language))} follows from the change. Reword it, keep it or withdraw it.`;
    throw new Failure('no-update', message);
  }
  if (update.endsBackgrounds) dissolveBackgrounds(story);
  Object.assign(item, update.fields, { decided: stamp }, 'gherkin' in item && { doingNothing: undefined });
  detach(story, item, changes);
  // New words may still have a figure that was changed elsewhere.
  const followed = changes.filter(({ was }) => was.on !== 'figure');
  rebase(item, followed, true);
}

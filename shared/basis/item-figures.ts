import { partsOf } from '../draft/draft-parts';
import { outcomeOf } from '../story/decisions';
import type { Ground, Item } from '../story/item';
import { itemsOf, type Scenario, type Statement, type Story } from '../story/story';
import type { Table } from '../story/table';
import { figuresIn, isAmong, type Figure } from '../text/figures';

type Worded = Item &
  Partial<Pick<Statement, 'text'> & Pick<Scenario, 'gherkin' | 'covers'>> & { claim?: string | null };

const isTable = (item: Item): item is Table => 'rules' in item;

/** A cell's unit may stand in its row's name, as in “Deposit (£)”. */
export function figuresInTable({ conditions, outcomes, rules }: Table): Figure[] {
  const units = [...conditions, ...outcomes].map(({ name }) => /\((.+)\)/.exec(name)?.[1] ?? '');
  const cells = rules.flatMap(({ when, then }) =>
    [...when, ...then].map((cell, at) => `${cell} ${units[at]}`),
  );
  return figuresIn(cells.join('\n'));
}

/** The figures that an item puts into the specification. */
export function figuresOf(story: Story, item: Worded): Figure[] {
  if ('options' in item || story.context.some(({ id }) => id === item.id)) return [];
  // A table of claims goes with its claims.
  if (isTable(item)) return item.ofClaims ? [] : figuresInTable(item);
  return figuresIn(item.text ?? item.gherkin ?? '');
}

/** The figures of the draft's rules or, with an id, of that answer or item. An example sets none. */
export function figuresSetBy(story: Story, id?: string): Figure[] {
  if (!id) return partsOf(story).flatMap(({ kind, text }) => (kind === 'scenarios' ? [] : figuresIn(text)));
  const item = itemsOf(story).find((one) => one.id === id);
  if (!item) return [];
  return 'options' in item ? figuresIn(outcomeOf(item) ?? '') : figuresOf(story, item);
}

/** A scenario under no claim has no rule to follow, so any figure of the same unit may have been chosen to suit this one. */
export function dependsOn(story: Story, item: Worded, figure: Figure): boolean {
  const own = figuresOf(story, item);
  const isLoose = item.gherkin !== undefined && !item.claim && !item.covers;
  return isLoose ? own.some(({ unit }) => unit === figure.unit) : isAmong(own, figure);
}

/** The item states the very figure of this ground. */
export function repeatsFigure(story: Story, item: Item, { text }: Ground): boolean {
  return figuresIn(text).some((one) => isAmong(figuresOf(story, item), one));
}

/** Whatever set the figure no longer does, and the item still depends on it. */
export function hasLostFigure(story: Story, item: Item, { id, text }: Ground): boolean {
  return figuresIn(text).some((one) => dependsOn(story, item, one) && !isAmong(figuresSetBy(story, id), one));
}

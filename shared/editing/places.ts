import { notRejected, type Item } from '../story/item';
import { isOpen, ranked, type Question } from '../story/question';
import type { Scenario, Statement, Story } from '../story/story';

export type MovableList = 'claims' | 'scenarios' | 'questions';
export type Movable = Statement | Scenario | Question;

/** Where a card stands on the map. */
export interface Place {
  /** Null under no claim, as a claim itself is. */
  claim: string | null;
  /** How many of its neighbours come before it. */
  at: number;
}

/** A proposal to reword or retire an item goes wherever that item does. */
function standing<T extends Item>(items: T[]): T[] {
  const present = notRejected(items);
  const ids = new Set<string | undefined>(present.map(({ id }) => id));
  return present.filter(({ revises, retires }) => !ids.has(revises ?? retires));
}

export function movableIn(story: Story, list: MovableList): Movable[] {
  return list === 'questions' ? ranked(story.questions.filter(isOpen)) : standing<Movable>(story[list]);
}

export function listHolding(story: Story, id: string): MovableList | undefined {
  return (['claims', 'scenarios', 'questions'] as const).find((list) =>
    story[list].some((item) => item.id === id),
  );
}

/** The claim that a card stands under. A question that nobody has filed stands with what it is about. */
export function claimAbove(story: Story, item: Movable): string | null {
  const about = 'options' in item && item.claim === undefined ? item.about : undefined;
  const id = about
    ? (story.scenarios.find((scenario) => scenario.id === about)?.claim ?? about)
    : 'claim' in item && item.claim;
  const present = (wanted: unknown): Statement | undefined =>
    story.claims.find((one) => one.id === wanted && one.state !== 'rejected');
  const claim = present(id);
  return ((claim?.revises && present(claim.revises)) || claim)?.id ?? null;
}

/** The cards of one row or column, in order. Open questions have one order, whatever their claims. */
export function cardsAt(story: Story, list: MovableList, claim: string | null): Movable[] {
  const cards = movableIn(story, list);
  return list === 'scenarios' ? cards.filter((card) => claimAbove(story, card) === claim) : cards;
}

export function placeOf(story: Story, list: MovableList, id: string): Place | undefined {
  const item = movableIn(story, list).find((card) => card.id === id);
  if (!item) return undefined;
  const claim = claimAbove(story, item);
  return { claim, at: cardsAt(story, list, claim).indexOf(item) };
}

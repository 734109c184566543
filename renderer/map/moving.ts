import { create } from 'zustand';
import type { EditInput } from '../../shared/editing/edits';
import {
  cardsAt,
  movableIn,
  placeOf,
  type Movable,
  type MovableList,
  type Place,
} from '../../shared/editing/places';
import { textOf } from '../../shared/story/describe-item';
import type { Story } from '../../shared/story/story';
import { quoted } from '../../shared/text/plain-text';

/** A card that is picked up. Nothing is saved until it is put down, so a move of many steps is one edit. */
export interface Held {
  id: string;
  list: MovableList;
  from: Place;
  to: Place;
  isDragged: boolean;
}

export type Move = Extract<EditInput, { type: 'move' }>;

/** `move` is the edit that putting it down would make, if any. */
export const useMoving = create<{ held?: Held; move?: Move; said: string }>(() => ({ said: '' }));

export function neighboursAt(story: Story, { id, list }: Held, claim: string | null): Movable[] {
  return cardsAt(story, list, claim).filter((card) => card.id !== id);
}

function moveOf(story: Story, held: Held): Move | undefined {
  const { id, list, from, to } = held;
  const isRefiled = to.claim !== from.claim;
  if (!isRefiled && to.at === from.at) return undefined;
  const move: Move = { type: 'move', item: id, ...(isRefiled && { claim: to.claim }) };
  const neighbours = neighboursAt(story, held, to.claim);
  // A question takes the rank of the last one that it passed.
  if (list === 'questions' && to.at === from.at) return move;
  const isForward = to.at === neighbours.length || (to.at > from.at && !(isRefiled && list === 'scenarios'));
  return isForward
    ? { ...move, after: neighbours[to.at - 1]?.id }
    : { ...move, before: neighbours[to.at]?.id };
}

export function describePlace(story: Story, held: Held): string {
  const { list, to } = held;
  const place = `place ${to.at + 1} of ${neighboursAt(story, held, to.claim).length + 1}`;
  const claim = story.claims.find(({ id }) => id === to.claim);
  return list === 'claims' ? place : `${place}, under ${claim ? quoted(claim.text) : 'no claim'}`;
}

export function nameOf(story: Story, { id, list }: Held): string {
  const card = movableIn(story, list).find((one) => one.id === id);
  return quoted(card ? textOf(card, story.language) : '');
}

export function holdAt(story: Story, held: Held, to: Place): void {
  if (to.claim === held.to.claim && to.at === held.to.at) return;
  const next = { ...held, to };
  useMoving.setState({ held: next, move: moveOf(story, next), said: `To ${describePlace(story, next)}.` });
}

export function pickUp(story: Story, list: MovableList, id: string, isDragged = false): void {
  const from = placeOf(story, list, id);
  if (!from) return;
  const held = { id, list, from, to: from, isDragged };
  const said = `Picked up ${nameOf(story, held)} at ${describePlace(story, held)}.`;
  useMoving.setState({ held, move: undefined, said });
}

export function letGo(said = ''): void {
  useMoving.setState({ held: undefined, move: undefined, said });
}

/** Up and down go through a card's neighbours, and left and right through the claims. */
export function placeAfterKey(story: Story, held: Held, key: string): Place {
  const { list, to } = held;
  const step = key === 'ArrowUp' || key === 'ArrowLeft' ? -1 : 1;
  const isAcross = list !== 'claims' && (key === 'ArrowLeft' || key === 'ArrowRight');
  const claims = [...movableIn(story, 'claims').map(({ id }) => id), null];
  const next = isAcross ? claims[claims.indexOf(to.claim) + step] : to.claim;
  const claim = next === undefined ? to.claim : next;
  const at = isAcross ? to.at : to.at + step;
  return { claim, at: Math.max(0, Math.min(at, neighboursAt(story, held, claim).length)) };
}

/** The place that a pointer over this element means, if the card can go there. */
export function placeUnder(story: Story, held: Held, { target, clientY }: MouseEvent): Place | undefined {
  if (!(target instanceof Element)) return undefined;
  const { list, from } = held;
  const column = target.closest<HTMLElement>('[data-claim]');
  const claim = column?.dataset.claim || null;
  if (column && list === 'scenarios') {
    const above = neighboursAt(story, held, claim).filter(({ id }) => {
      const box = column.querySelector(`[data-item="${id}"]`)?.getBoundingClientRect();
      return box && box.top + box.height / 2 < clientY;
    });
    return { claim, at: above.length };
  }
  if (column && list === 'questions') return { claim, at: from.at };
  // These wrap into rows, so the card takes the place of the one that it is over.
  const over = list === 'claims' ? claim : target.closest<HTMLElement>('[data-item]')?.dataset.item;
  const at = list === 'scenarios' ? -1 : movableIn(story, list).findIndex(({ id }) => id === over);
  return at < 0 ? undefined : { claim: from.claim, at };
}

/** How a card, or a claim's column, shows its part in the move. */
export function useDropMark(id: string): 'held' | 'before' | 'after' | undefined {
  return useMoving(({ held, move }) =>
    held?.id === id ? 'held' : move?.before === id ? 'before' : move?.after === id ? 'after' : undefined,
  );
}

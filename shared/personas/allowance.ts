import { BUILT_IN } from '../story/item';
import type { Seat } from '../story/personas';
import { isOpen } from '../story/question';
import type { Story } from '../story/story';
import { stateFor, turnsOf } from './memory';

/** The most that one seat has open at a time. */
const OPEN_QUESTIONS = 3;
/** The most that a model asks from one seat about one draft, unless a person asks for more. */
const QUESTIONS_PER_DRAFT = 6;

/** The most proposals of one kind in one turn. What the draft states does not count. */
export const PROPOSALS_PER_TURN = 8;

export interface TurnRequest {
  seat: Seat;
  reviewer: string;
  /** What the person said to the seat. */
  reply?: string;
  /** The person asked for another look although nothing had changed. */
  again?: boolean;
}

/** How many questions the seat may add now. It runs out, which is why a review ends. */
export function questionAllowance(story: Story, { seat, reviewer, reply, again }: TurnRequest): number {
  const turns = turnsOf(story, seat);
  const askedIn = (some: typeof turns): Story['questions'] =>
    story.questions.filter(({ id }) => some.some(({ items }) => items.includes(id)));
  if (reply) return OPEN_QUESTIONS;
  const own = turns.filter((turn) => turn.reviewer === reviewer);
  const room = OPEN_QUESTIONS - askedIn(own).filter(isOpen).length;
  const { draft } = stateFor(story, seat);
  const left = QUESTIONS_PER_DRAFT - askedIn(own.filter(({ saw }) => saw?.draft === draft)).length;
  return Math.max(0, again || reviewer === BUILT_IN ? room : Math.min(room, left));
}

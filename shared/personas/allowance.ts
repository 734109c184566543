import { isReplacedByTable } from '../basis/replaced-questions';
import { BUILT_IN } from '../story/item';
import type { Seat } from '../story/personas';
import { isOpen, isUrgent, isWaiting, ranked, type Question } from '../story/question';
import type { Story } from '../story/story';
import { isCitedByPersona, stateFor } from './memory';

/** The most that the seats together put to the owner about one draft. */
export const QUESTIONS_PER_DRAFT = 8;
/** Answers can uncover costly gaps, so later rounds may go this far for those. */
const WITH_COSTLY = 12;
/** What a person gets on top by speaking to a seat, or by asking for another look. */
const ON_REQUEST = 3;

export interface TurnRequest {
  seat: Seat;
  reviewer: string;
  /** What the person said to the seat. */
  reply?: string;
  /** The item that they said it about. */
  about?: string;
  /** The person asked for another look although nothing had changed. */
  again?: boolean;
}

/** The models' questions that count against the allowance: those about this draft, and any that are still open. */
export function questionsPut(story: Story): Question[] {
  const { draft } = stateFor(story, 'ba');
  const turns = story.conversation.filter(({ reviewer }) => reviewer !== BUILT_IN);
  const drafts = new Map(turns.flatMap(({ items, saw }) => items.map((id) => [id, saw?.draft] as const)));
  return story.questions.filter(
    (question) =>
      drafts.has(question.id) &&
      (drafts.get(question.id) === draft || isOpen(question)) &&
      !isReplacedByTable(question) &&
      !(question.waiting ?? question.suggested ?? isCitedByPersona(question)),
  );
}

/**
 * Puts the costliest questions to the owner, and has the rest wait. The allowance runs out, which is why a review ends.
 * `fresh` are the items of this round: a later seat may displace those, and none that the owner has had before.
 */
export function rankQuestions(story: Story, fresh: string[], onRequest: boolean): void {
  const isFresh = (question: Question): boolean => fresh.includes(question.id) && isOpen(question);
  const put = questionsPut(story).filter((question) => !isFresh(question));
  const isLater = put.some((question) => !isOpen(question));
  let [asked, open] = [put.length, put.filter(isOpen).length];
  let extra = onRequest ? ON_REQUEST : 0;
  for (const question of ranked(story.questions.filter((one) => isWaiting(one) || isFresh(one)))) {
    const limit = isLater && question.cost === 'high' ? WITH_COSTLY : QUESTIONS_PER_DRAFT;
    const fits = isUrgent(question) || (asked < limit && open < QUESTIONS_PER_DRAFT);
    const isAsked = fits || (isFresh(question) && extra-- > 0);
    question.waiting = isAsked ? undefined : true;
    if (isAsked) [asked, open] = [asked + 1, open + 1];
  }
}

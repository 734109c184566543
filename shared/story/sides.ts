import { isDecision } from './decisions';
import { isUrgent, type Question } from './question';

/** What an answer makes of the story's side of a contradiction. Only a model's word on an option tells, never the wording. */
export type Side = 'kept' | 'given-up' | 'unknown';

/** Undefined unless it is a contradiction, and is decided. Overruling a cited decision disputes no words of the story. */
export function sideOf(question: Question): Side | undefined {
  const { says, affects, options } = question;
  if (!isDecision(question) || !isUrgent(question) || !(says ?? affects)) return undefined;
  const { kind, text } = question.resolution;
  const chosen = kind === 'answered' ? options.find((option) => option.text === text) : undefined;
  if (!chosen || chosen.own || !options.some(({ keeps }) => keeps)) return 'unknown';
  return chosen.keeps ? 'kept' : 'given-up';
}

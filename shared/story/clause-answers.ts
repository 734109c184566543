import { inSentence, trimOf } from '../text/plain-text';
import { clauseLead } from './clause';
import { isDecision } from './decisions';
import type { Origin } from './item';
import { isPutOff, type Question } from './question';
import { clausePartSchema, type ClausePart } from './story';

/** An answer as it reads behind “As a”, “I want” or “So that”. */
export function behindLead(part: ClausePart, answer: string, language: string): string {
  if (language !== 'en') return trimOf(answer, ' .');
  const words = inSentence(answer.replace(/^(?:as|I want|so that|so|because) /i, ''));
  if (part === 'capability') return /^(?:to|an?|the|my|our) /.test(words) ? words : `to ${words}`;
  const [, article = '', role = words] = (part === 'actor' && /^(an?|the) (.+)$/i.exec(words)) || [];
  // The owner's article stays where the usual one would be wrong.
  return article === 'an' && clauseLead(part, role, 'en') !== 'As an' ? words : role;
}

/** The part of the value clause that an answer to who, what or why gives. Such a question has that part as its topic. */
export function partAnswered(
  question: Question,
  language: string,
): { part: ClausePart; text: string; origin: Origin } | undefined {
  const part = clausePartSchema.safeParse(question.topic).data;
  if (!part || !isDecision(question)) return undefined;
  const { kind, text: answer, by, at, source } = question.resolution;
  if (kind !== 'answered' || isPutOff(answer)) return undefined;
  const text = behindLead(part, answer, language);
  return text ? { part, text, origin: source ?? { kind: 'answered', by, at } } : undefined;
}

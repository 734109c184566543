import { z } from 'zod';
import { oneLine } from '../markdown/print';
import { idSchema, stampSchema } from '../story/item';
import { closingSchema } from '../story/question';
import { BRIEF_FORMAT } from './brief';

export const answerKindSchema = z.enum([...closingSchema.options, 'withdrawn']);
export type AnswerKind = z.infer<typeof answerKindSchema>;

const citationSchema = z.object({
  file: z.string(),
  line: z.number().int(),
  quote: z.string(),
  /** The passage around the quotation as it stood, by which a later change is noticed. */
  passage: z.string(),
});
export type Citation = z.infer<typeof citationSchema>;

/** One person's answer to one brief. It is never edited: a later one names it in `replaces`. */
export const answerSchema = z.object({
  format: z.literal(BRIEF_FORMAT),
  id: idSchema,
  kind: answerKindSchema,
  option: z.number().int().optional(),
  /** The answer, or the reason for closing the brief without one. */
  text: z.string(),
  ...stampSchema.shape,
  why: z.string().optional(),
  /** It was given by ticking a box in the file. */
  ticked: z.boolean().optional(),
  /** An authority settled it; `by` is then the model that read it, or whoever confirmed that. */
  citation: citationSchema.optional(),
  replaces: z.array(idSchema).default([]),
});
export type Answer = z.infer<typeof answerSchema>;

export type BriefStatus = 'open' | 'disagreement' | 'answered' | 'resolved' | 'deferred' | 'withdrawn';

export function currentAnswers(answers: Answer[]): Answer[] {
  const replaced = new Set(answers.flatMap(({ replaces }) => replaces));
  return answers.filter(({ id }) => !replaced.has(id));
}

/** Putting a brief off or taking it back decides nothing, so it disagrees with nobody. */
export function decides({ kind }: Pick<Answer, 'kind'>): boolean {
  return kind !== 'deferred' && kind !== 'withdrawn';
}

/** Equal for answers that agree. */
export function positionOf({ kind, option, text }: Pick<Answer, 'kind' | 'option' | 'text'>): string {
  if (kind !== 'answered') return kind;
  return option ? `option ${option}` : `words ${oneLine(text).toLowerCase().replace(/[.!]$/, '')}`;
}

export function briefStatus(answers: Answer[]): BriefStatus {
  const current = currentAnswers(answers);
  const decisions = current.filter(decides);
  if (new Set(decisions.map(positionOf)).size > 1) return 'disagreement';
  if (decisions.length > 0) return decisions.every(({ citation }) => citation) ? 'resolved' : 'answered';
  if (current.length === 0) return 'open';
  return current.at(-1)?.kind === 'withdrawn' ? 'withdrawn' : 'deferred';
}

/** The answer that the story follows. There is none while answers disagree. */
export function answerInForce(answers: Answer[]): Answer | undefined {
  if (briefStatus(answers) === 'disagreement') return undefined;
  const current = currentAnswers(answers);
  return current.find(decides) ?? current.at(-1);
}

const CLOSED_AS: Record<AnswerKind, string> = {
  answered: '',
  'out-of-scope': 'Out of scope: ',
  impossible: 'Cannot happen: ',
  deferred: 'Deferred: ',
  withdrawn: 'Withdrawn: ',
};

export function describeAnswer({ kind, option, text }: Pick<Answer, 'kind' | 'option' | 'text'>): string {
  return `${option ? `Option ${option}: ` : CLOSED_AS[kind]}${text}`;
}

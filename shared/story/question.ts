import { z } from 'zod';
import { idSchema, itemShape, originSchema, stampSchema } from './item';
import { quotationSchema } from './source';
import { stored } from './stored';

export const optionSchema = stored({
  text: z.string(),
  consequence: z.string().optional(),
  /** In a contradiction, this is the story's side. */
  keeps: z.literal(true).optional(),
  /** A person wrote it into a contradiction, so nobody has said which side it is on. */
  own: z.literal(true).optional(),
});
export type Option = z.infer<typeof optionSchema>;

export const closingSchema = z.enum(['answered', 'out-of-scope', 'impossible', 'deferred']);
export type Closing = z.infer<typeof closingSchema>;

export const CLOSING_NAMES: Record<Closing, string> = {
  answered: 'Answered',
  'out-of-scope': 'Ruled out of scope',
  impossible: 'Marked impossible',
  deferred: 'Deferred',
};

/** What a wrong guess would cost, the highest first. */
export const costSchema = z.enum(['high', 'medium', 'low']);
export type Cost = z.infer<typeof costSchema>;

const rankSchema = z.enum(['first', ...costSchema.options]);
type Rank = z.infer<typeof rankSchema>;

/** A locked scenario of another story that this one would change. */
const affectedSchema = stored({
  story: idSchema,
  scenario: idSchema,
  /** Its name, as it is locked. */
  name: z.string().optional(),
  /** How it would have to read. */
  gherkin: z.string().optional(),
  /** The proposal in that story, once the owner has sent it there. */
  proposal: idSchema.optional(),
});
export type Affected = z.infer<typeof affectedSchema>;

export const questionSchema = stored({
  ...itemShape,
  text: z.string(),
  /** What goes wrong if nobody decides. */
  why: z.string().optional(),
  options: z.array(optionSchema).default([]),
  countsAsAnswer: z.string().optional(),
  /** The claim, scenario or table that it is about. */
  about: idSchema.optional(),
  /** The claim that a person filed it under, or null for none. */
  claim: idSchema.nullable().optional(),
  /** Names the gap, so that a reworded question is still known as the same one. */
  topic: z.string().optional(),
  /** `option` counts from 0. */
  recommended: stored({ option: z.number().int(), why: z.string() }).optional(),
  cost: costSchema.optional(),
  /** A person moved it among the questions of this rank, whatever its own cost. */
  rank: rankSchema.optional(),
  /** Beyond the allowance. It blocks nothing until it comes forward. */
  waiting: z.literal(true).optional(),
  /** A lesser point. Its recommended option is a proposal, and accepting that answers it. */
  suggested: z.literal(true).optional(),
  /** The words of a source that this story goes against. */
  contradicts: z.array(quotationSchema).optional(),
  /** This story's side of that: words of the draft, an answer or a column. */
  says: z.string().optional(),
  affects: z.array(affectedSchema).optional(),
  resolution: stored({
    kind: closingSchema,
    /** The answer, or the reason for closing it without one. */
    text: z.string(),
    ...stampSchema.shape,
    why: z.string().optional(),
    /** Set when a source settled it. */
    source: originSchema.optional(),
    /** A persona cited that source, and no brief stands behind it. */
    byPersona: z.literal(true).optional(),
    /** It was made in format 1, when an approval held no decisions. It amends no such approval. */
    inherited: z.literal(true).optional(),
  }).optional(),
});
export type Question = z.infer<typeof questionSchema>;

/** Open, waiting or suggested. */
export function isUndecided(question: Question): boolean {
  return question.state !== 'rejected' && !question.resolution;
}

/** It is put to the owner, and blocks the story. */
export function isOpen(question: Question): boolean {
  return isUndecided(question) && !question.waiting && !question.suggested;
}

export function isWaiting(question: Question): boolean {
  return isUndecided(question) && question.waiting === true;
}

export function isSuggested(question: Question): boolean {
  return isUndecided(question) && question.suggested === true;
}

export function recommendedOption({ options, recommended }: Question): Option | undefined {
  return recommended && options[recommended.option];
}

/** It goes against a source or a locked scenario, so it comes first and never waits. */
export function isUrgent({ contradicts, affects }: Pick<Question, 'contradicts' | 'affects'>): boolean {
  return Boolean(contradicts?.length || affects?.length);
}

type Ranked = Pick<Question, 'cost' | 'rank' | 'contradicts' | 'affects'>;

export function rankOf(question: Ranked): Rank {
  return question.rank ?? (isUrgent(question) ? 'first' : (question.cost ?? 'medium'));
}

/** The one order of all seats' questions: contradictions and clashes first, then by cost, then as they came. */
export function ranked<T extends Ranked>(questions: T[]): T[] {
  const rank = (question: T): number => rankSchema.options.indexOf(rankOf(question));
  return questions.toSorted((one, other) => rank(one) - rank(other));
}

/** Honest options for a question whose answers the rules cannot foresee. */
export const PUT_OFF = {
  developer: { text: 'The developer may decide', consequence: 'Whatever they choose is right.' },
  later: { text: 'This story does without it' },
} satisfies Record<string, Option>;

/** Stories of release 0.1.0 hold questions with these options. */
const STORED_PUT_OFF = ['The owner writes it on the map', 'A developer drafts it for the owner to accept'];

/** Such an answer leads to no proposal, and fills no part of the value clause. */
export function isPutOff(answer: string): boolean {
  return STORED_PUT_OFF.includes(answer) || Object.values(PUT_OFF).some(({ text }) => text === answer);
}

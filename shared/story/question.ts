import { z } from 'zod';
import { idSchema, itemShape, originSchema, stampSchema } from './item';
import { stored } from './stored';

export const optionSchema = stored({ text: z.string(), consequence: z.string().optional() });
export type Option = z.infer<typeof optionSchema>;

export const closingSchema = z.enum(['answered', 'out-of-scope', 'impossible', 'deferred']);
export type Closing = z.infer<typeof closingSchema>;

export const CLOSING_NAMES: Record<Closing, string> = {
  answered: 'Answered',
  'out-of-scope': 'Ruled out of scope',
  impossible: 'Marked impossible',
  deferred: 'Deferred',
};

export const questionSchema = stored({
  ...itemShape,
  text: z.string(),
  /** What goes wrong if nobody decides. */
  why: z.string().optional(),
  options: z.array(optionSchema).default([]),
  countsAsAnswer: z.string().optional(),
  /** The claim, scenario or table that it is about. */
  about: idSchema.optional(),
  /** Names the gap, so that a reworded question is still known as the same one. */
  topic: z.string().optional(),
  resolution: stored({
    kind: closingSchema,
    /** The answer, or the reason for closing it without one. */
    text: z.string(),
    ...stampSchema.shape,
    why: z.string().optional(),
    /** Set when an authority settled it. */
    source: originSchema.optional(),
    /** It was made in format 1, when an approval held no decisions. It amends no such approval. */
    inherited: z.literal(true).optional(),
  }).optional(),
});
export type Question = z.infer<typeof questionSchema>;

export function isOpen(question: Question): boolean {
  return question.state !== 'rejected' && !question.resolution;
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

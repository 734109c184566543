import { z } from 'zod';
import { ID_PATTERN } from './ids';

export const idSchema = z.string().regex(ID_PATTERN, 'an id is 3 to 32 lower-case letters and digits');

export const personaSchema = z.enum(['ba', 'tester', 'technician']);
export type Persona = z.infer<typeof personaSchema>;

export const PERSONA_NAMES: Record<Persona, string> = {
  ba: 'Business Analyst',
  tester: 'Tester',
  technician: 'Technician',
};

/** The `reviewer` of whatever rules produced; any other reviewer is a model's id. */
export const BUILT_IN = 'built-in';

export function reviewerName(reviewer: string): string {
  return reviewer === BUILT_IN ? 'built-in rules' : reviewer;
}

/** Who did something, and when (ISO 8601). */
export const stampSchema = z.strictObject({ by: z.string(), at: z.string() });
export type Stamp = z.infer<typeof stampSchema>;

export const originSchema = z.discriminatedUnion('kind', [
  z.strictObject({ kind: z.literal('stated'), quote: z.string() }),
  z.strictObject({ kind: z.literal('answered'), ...stampSchema.shape, why: z.string().optional() }),
  z.strictObject({ kind: z.literal('cited'), file: z.string(), line: z.number().int(), quote: z.string() }),
  z.strictObject({
    kind: z.literal('proposed'),
    persona: personaSchema,
    reviewer: z.string(),
    why: z.string().optional(),
  }),
]);
export type Origin = z.infer<typeof originSchema>;

/** What every item of a story has. Only accepted items are exported; rejected ones stay, so nobody proposes them again. */
export const itemShape = {
  id: idSchema,
  state: z.enum(['proposed', 'accepted', 'rejected']),
  origin: originSchema,
  decided: z.strictObject({ ...stampSchema.shape, why: z.string().optional() }).optional(),
};
export type Item = z.infer<z.ZodObject<typeof itemShape>>;

export function accepted<T extends Item>(items: readonly T[]): T[] {
  return items.filter((item) => item.state === 'accepted');
}

/** Accepted or still proposed. */
export function standing<T extends Item>(items: readonly T[]): T[] {
  return items.filter((item) => item.state !== 'rejected');
}

export function describeOrigin(origin: Origin): string {
  switch (origin.kind) {
    case 'stated':
      return 'Stated in the draft';
    case 'answered':
      return `By ${origin.by}`;
    case 'cited':
      return `Cited from ${origin.file}:${origin.line}`;
    case 'proposed':
      return `Proposed by ${PERSONA_NAMES[origin.persona]} (${reviewerName(origin.reviewer)})`;
  }
}

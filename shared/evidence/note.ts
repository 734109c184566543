import { z } from 'zod';
import { idSchema, stampSchema } from '../story/item';
import { EVIDENCE_FORMAT } from './proof';

export const conclusionSchema = z.enum(['product-wrong', 'scenario-wrong']);
export type Conclusion = z.infer<typeof conclusionSchema>;

/** A person's judgement of scenarios as they were at one moment: a conclusion on a failure, or a review of step code. */
export const noteSchema = z.object({
  format: z.literal(EVIDENCE_FORMAT),
  id: idSchema,
  kind: z.enum([...conclusionSchema.options, 'review']),
  ...stampSchema.shape,
  reason: z.string(),
  /** Each scenario's hash, by its id. */
  scenarios: z.record(idSchema, z.string()),
  /** The code's fingerprint. */
  code: z.string(),
});
export type Note = z.infer<typeof noteSchema>;

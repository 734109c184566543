import { z } from 'zod';
import { idSchema, personaSchema } from '../story/item';

/** One persona's contribution to the conversation about a story. */
export const turnSchema = z.strictObject({
  id: idSchema,
  persona: personaSchema,
  reviewer: z.string(),
  at: z.string(),
  /** What the person said to it, if anything. */
  prompt: z.string().optional(),
  says: z.string(),
  /** The items that it added. */
  items: z.array(idSchema).default([]),
});
export type Turn = z.infer<typeof turnSchema>;

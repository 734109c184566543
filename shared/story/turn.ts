import { z } from 'zod';
import { idSchema } from './item';
import { personaSchema, type Seat } from './personas';
import { tokensSchema } from './models';
import { codeReadSchema, quotationSchema } from './source';
import { stored } from './stored';

/** One persona's contribution to the conversation about a story. */
export const turnSchema = stored({
  id: idSchema,
  persona: personaSchema,
  blindSpot: z.literal(true).optional(),
  reviewer: z.string(),
  at: z.string(),
  /** What the person said to it, if anything. */
  prompt: z.string().optional(),
  /** The item that they said it about. */
  about: idSchema.optional(),
  says: z.string(),
  /** The analyst found nothing to test yet, so the others wait for the answers. */
  tooVague: z.literal(true).optional(),
  /** What code did with its answer, in sentences. */
  notes: z.array(z.string()).optional(),
  /** The items that it added. */
  items: z.array(idSchema).default([]),
  /** Digests of those items as they came, space-separated, so that one is still known after a person rewords it. */
  offered: z.string().optional(),
  /** Digests of what it reviewed, to tell what has changed since. */
  saw: stored({ draft: z.string(), decisions: z.string(), own: z.string().optional() }).optional(),
  /** What it says the product does today. Code found each quotation at that place. */
  today: z.array(stored({ text: z.string(), ...quotationSchema.shape })).optional(),
  /** The code that it read, and that was sent to its model. */
  read: z.array(codeReadSchema).optional(),
  /** Digest of the pasted reply that it came in, so that a second paste adds nothing. */
  pasted: z.string().optional(),
  tokens: tokensSchema.optional(),
});
export type Turn = z.infer<typeof turnSchema>;

export function seatOf(turn: Turn): Seat {
  return turn.blindSpot ? 'blind-spot' : turn.persona;
}

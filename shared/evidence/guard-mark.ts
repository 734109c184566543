import { z } from 'zod';
import { idSchema, stampSchema } from '../story/item';

/** A person's word that a scenario guards unchanged behaviour, and so is meant to pass on the old build too. */
export const guardMarkSchema = z.object({ ...stampSchema.shape, reason: z.string(), signed: z.boolean() });
export type GuardMark = z.infer<typeof guardMarkSchema>;

/** The mark as it is stored, apart from its seal. It holds for one wording of one scenario. */
export const guardRecordSchema = z.object({
  kind: z.literal('guard'),
  scenario: idSchema,
  hash: z.string(),
  ...stampSchema.shape,
  reason: z.string(),
});
export type GuardRecord = z.infer<typeof guardRecordSchema>;

export function describeMarker({ by, at, signed }: GuardMark): string {
  return `${by} on ${at.slice(0, 10)}, ${signed ? 'signed' : 'unsigned'}`;
}

export function describeGuard(mark: GuardMark): string {
  return `Marked as guarding unchanged behaviour by ${describeMarker(mark)}: ${mark.reason}`;
}

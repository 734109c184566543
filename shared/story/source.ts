import { z } from 'zod';
import { stampSchema } from './item';
import { stored } from './stored';

/** A file that was added to a story for the personas to read. */
export const attachmentSchema = stored({
  /** From the workspace's root. */
  file: z.string(),
  /** As it was called when it was added. */
  name: z.string(),
  ...stampSchema.shape,
});
export type Attachment = z.infer<typeof attachmentSchema>;

/** Words that code has found at this place. */
export const quotationSchema = stored({ file: z.string(), line: z.number().int(), quote: z.string() });
export type Quotation = z.infer<typeof quotationSchema>;

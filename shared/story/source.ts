import { z } from 'zod';
import { stampSchema } from './item';
import { stored } from './stored';

/** A file that was added to a story for the personas to read. */
export const attachmentSchema = stored({
  /** From the workspace's root. */
  file: z.string(),
  /** As it was called when it was added. */
  name: z.string(),
  /** The file with its text, where that had to be taken out of it. Quotations name this one. */
  text: z.string().optional(),
  /** Of the content that `text` was taken from. */
  digest: z.string().optional(),
  /** An import brought it, so the next one may replace it. */
  imported: z.literal(true).optional(),
  ...stampSchema.shape,
});
export type Attachment = z.infer<typeof attachmentSchema>;

/** Words that code has found at this place. */
export const quotationSchema = stored({ file: z.string(), line: z.number().int(), quote: z.string() });
export type Quotation = z.infer<typeof quotationSchema>;

/** One use of a code tool. */
export const codeReadSchema = stored({
  tool: z.enum(['search', 'read', 'list']),
  /** The words searched for, or the file or folder. */
  asked: z.string(),
  /** All that went to the model: lines as `file:12` or `file:12-40`, and the names in a list. */
  sent: z.array(z.string()),
  /** Why nothing did. */
  refused: z.string().optional(),
});
export type CodeRead = z.infer<typeof codeReadSchema>;

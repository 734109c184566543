import { z } from 'zod';
import { idSchema, stampSchema } from './item';
import { stored } from './stored';

export const LONGEST_COMMENT = 500;

/** A teammate's remark on a card. It is kept beside the items, so that it is no change to one and merges by itself. */
export const commentSchema = stored({ id: idSchema, item: idSchema, text: z.string(), ...stampSchema.shape });
export type Comment = z.infer<typeof commentSchema>;

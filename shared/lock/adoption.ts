import { z } from 'zod';
import { idSchema } from '../story/item';

/** Present on a story that began as a team's own feature file. */
export const adoptionSchema = z.strictObject({ file: z.string() });

/** What a feature file puts around its scenarios. A background is Gherkin text, from its keyword line on. */
export const frameSchema = z.strictObject({
  background: z.string().optional(),
  /** Only the rules that have tags (without the leading @) or a background. */
  rules: z
    .array(z.strictObject({ claim: idSchema, tags: z.array(z.string()), background: z.string().optional() }))
    .default([]),
});
export type Frame = z.infer<typeof frameSchema>;

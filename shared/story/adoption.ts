import { z } from 'zod';
import { idSchema } from './item';
import { stored } from './stored';

/** Present on a story that began as a team's own feature file. */
export const adoptionSchema = stored({ file: z.string() });

const surroundings = {
  description: z.string().optional(),
  /** Gherkin text, from its keyword line on. */
  background: z.string().optional(),
};

/** What a feature file puts around its scenarios. */
export const frameSchema = stored({
  ...surroundings,
  /** Only the rules that have tags (without the leading @), a description or a background. */
  rules: z.array(stored({ claim: idSchema, tags: z.array(z.string()), ...surroundings })).default([]),
});
export type Frame = z.infer<typeof frameSchema>;

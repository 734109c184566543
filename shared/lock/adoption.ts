import { z } from 'zod';

/** Present on a story that began as a team's own feature file. */
export const adoptionSchema = z.strictObject({ file: z.string() });

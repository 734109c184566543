import { z } from 'zod';
import type { RestatedRule } from '../../shared/rules/restated-rule';
import { conditionSchema } from '../../shared/story/table';

// Each field is asked for, but a chat that enforces no schema may leave out the empty ones.
const orEmpty = (maxLength: number): z.ZodType<string> =>
  z.preprocess(
    (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : (value ?? '')),
    z.string().meta({ maxLength }),
  );

function list<Entry>(entry: z.ZodType<Entry>, maxItems: number): z.ZodType<Entry[]> {
  return z.preprocess((value) => value ?? [], z.array(entry).meta({ maxItems }));
}

const name = z.string().meta({ maxLength: 80 });

/** The Tester's `rules`, as templates/prompts/rules.md describes them. */
export const rulesField: z.ZodType<RestatedRule[]> = list(
  z.object({
    claim: orEmpty(400),
    question: orEmpty(60),
    decides: name,
    when: list(
      z.object({
        condition: name,
        type: conditionSchema.shape.type,
        is: orEmpty(120),
        possible: list(orEmpty(80), 12),
        step: orEmpty(200),
      }),
      6,
    ),
    outcome: orEmpty(200),
    action: orEmpty(200),
    step: orEmpty(200),
  }),
  40,
);

import { z } from 'zod';
import { idSchema, itemShape, originSchema } from './item';
import { stored } from './stored';

export const conditionSchema = stored({
  name: z.string(),
  type: z.enum(['boolean', 'enum', 'text', 'integer', 'decimal', 'date', 'duration', 'time']),
  /** The values that can occur, written like a cell. */
  domain: z.string().optional(),
  /** The wording of its Given step. */
  step: z.string().optional(),
});
export type Condition = z.infer<typeof conditionSchema>;

export const outcomeSchema = stored({
  name: z.string(),
  /** The allowed values, highest priority first. */
  values: z.array(z.string()).optional(),
  /** The wording of its Then step. */
  step: z.string().optional(),
});
export type Outcome = z.infer<typeof outcomeSchema>;

export const ruleSchema = stored({
  id: idSchema,
  /** One cell for each condition, as it was written. */
  when: z.array(z.string()),
  /** One cell for each outcome. */
  then: z.array(z.string()),
  /** Closes these combinations without an outcome. */
  closed: stored({ as: z.enum(['impossible', 'out-of-scope', 'deferred']), reason: z.string() }).optional(),
  /** Set when it differs from the table's. */
  origin: originSchema.optional(),
  /** The claim that says the same in words. Either the table rests on that claim, or the claim on this column. */
  claim: idSchema.optional(),
});
export type Rule = z.infer<typeof ruleSchema>;

export const tableSchema = stored({
  ...itemShape,
  name: z.string(),
  hitPolicy: z
    .enum(['unique', 'any', 'first', 'priority', 'collect', 'rule-order', 'output-order'])
    .default('unique'),
  conditions: z.array(conditionSchema),
  outcomes: z.array(outcomeSchema),
  rules: z.array(ruleSchema),
  /** The wording of the When step. */
  action: z.string().optional(),
  /** Its columns restate claims, and each one that a person decides becomes a claim. */
  ofClaims: z.literal(true).optional(),
  /** It only holds further columns for that table, and accepting it moves them there. Not a table to analyse. */
  addsTo: idSchema.optional(),
  /** The ids or topics of the personas' questions that it asks in their place. */
  replaces: z.array(z.string()).optional(),
});
export type Table = z.infer<typeof tableSchema>;

/** A table without its place in a story: what a file holds, and all that the analysis needs. */
export type TableContent = Omit<Table, keyof typeof itemShape> & { id?: string };
export type ConditionType = Condition['type'];
export type HitPolicy = Table['hitPolicy'];
export type Closed = NonNullable<Rule['closed']>;

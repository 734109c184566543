import { z } from 'zod';
import { adoptionSchema, frameSchema } from '../lock/adoption';
import { turnSchema } from '../personas/turn';
import { tableSchema } from '../tables/table';
import { newId } from './ids';
import { idSchema, itemShape, stampSchema } from './item';
import { questionSchema } from './question';

export const STORY_FORMAT = 1;

/** A claim, exclusion, invariant or set-up note. */
export const statementSchema = z.strictObject({ ...itemShape, text: z.string() });
export type Statement = z.infer<typeof statementSchema>;

export const clausePartSchema = z.enum(['actor', 'capability', 'benefit']);
export type ClausePart = z.infer<typeof clausePartSchema>;

const clauseItemSchema = z.strictObject({ ...statementSchema.shape, part: clausePartSchema });
export type ClauseItem = z.infer<typeof clauseItemSchema>;

export const scenarioSchema = z.strictObject({
  ...itemShape,
  claim: idSchema.optional(),
  /** One scenario or outline in the story's language: its own tags, keyword line, steps and Examples. No id tag. */
  gherkin: z.string(),
  /** A proposal to reword that scenario. Accepting it replaces the text and keeps the older id. */
  revises: idSchema.optional(),
  /** The columns that it illustrates. */
  covers: z.strictObject({ table: idSchema, rules: z.array(idSchema) }).optional(),
  /** The text of the step at which the old product should fail. */
  failsAt: z.string().optional(),
  /** The Tester's view of whether a product that does nothing would pass. */
  doingNothing: z.strictObject({ passes: z.boolean(), why: z.string(), reviewer: z.string() }).optional(),
});
export type Scenario = z.infer<typeof scenarioSchema>;

const splitSchema = z.strictObject({
  ...itemShape,
  parts: z.array(
    z.strictObject({
      title: z.string(),
      actor: z.string(),
      capability: z.string(),
      benefit: z.string(),
      gherkin: z.string(),
      /** The story that accepting the split made. */
      story: idSchema.optional(),
    }),
  ),
});
export type Split = z.infer<typeof splitSchema>;

export const storySchema = z.strictObject({
  format: z.literal(STORY_FORMAT),
  id: idSchema,
  title: z.string(),
  created: z.string(),
  /** A Gherkin language code. */
  language: z.string().default('en'),
  archived: z.boolean().default(false),
  /** Without the leading @. */
  tags: z.array(z.string()).default([]),
  dependsOn: z.array(idSchema).default([]),
  /** Lets a later import find the story again, and tell whether the draft was edited here since. */
  imported: z.strictObject({ key: z.string(), digest: z.string() }).optional(),
  adopted: adoptionSchema.optional(),
  frame: frameSchema.optional(),
  draft: z.string(),
  /** Accepted parts take the place of what the draft says. */
  clause: z.array(clauseItemSchema).default([]),
  claims: z.array(statementSchema).default([]),
  scenarios: z.array(scenarioSchema).default([]),
  tables: z.array(tableSchema).default([]),
  questions: z.array(questionSchema).default([]),
  outOfScope: z.array(statementSchema).default([]),
  invariants: z.array(statementSchema).default([]),
  setupNotes: z.array(statementSchema).default([]),
  splits: z.array(splitSchema).default([]),
  dismissed: z
    .array(z.strictObject({ finding: z.string(), reason: z.string(), ...stampSchema.shape }))
    .default([]),
  conversation: z.array(turnSchema).default([]),
});
export type Story = z.infer<typeof storySchema>;

export const statementListSchema = z.enum(['claims', 'outOfScope', 'invariants', 'setupNotes']);
export type StatementList = z.infer<typeof statementListSchema>;

export const ITEM_LISTS = [
  'clause',
  ...statementListSchema.options,
  'scenarios',
  'tables',
  'questions',
  'splits',
] as const;
export type ItemList = (typeof ITEM_LISTS)[number];
export type StoryItem = Story[ItemList][number];

export function itemsOf(story: Story): StoryItem[] {
  return ITEM_LISTS.flatMap((list): StoryItem[] => story[list]);
}

export function newStory(fields: Partial<z.input<typeof storySchema>>): Story {
  const created = new Date().toISOString();
  return storySchema.parse({ format: STORY_FORMAT, id: newId(), title: '', draft: '', created, ...fields });
}

import { z } from 'zod';
import { adoptionSchema, frameSchema } from './adoption';
import { commentSchema } from './comments';
import { newId } from './ids';
import { importedSchema } from './imported';
import { idSchema, isWithdrawn, itemShape, stampSchema } from './item';
import { questionSchema } from './question';
import { attachmentSchema } from './source';
import { stored } from './stored';
import { tableSchema } from './table';
import { storyKindSchema, ticketSchema } from './ticket';
import { turnSchema } from './turn';
import { byKey } from '../contract/registry';
import { ITEM_LISTS, NOTE_LISTS, STATEMENT_LISTS, type ItemList } from './item-kinds';

export const STORY_FORMAT = 2;

/** A claim, exclusion, invariant or set-up note. */
export const statementSchema = stored({ ...itemShape, text: z.string() });
export type Statement = z.infer<typeof statementSchema>;

export const clausePartSchema = z.enum(['actor', 'capability', 'benefit']);
export type ClausePart = z.infer<typeof clausePartSchema>;

const clauseItemSchema = stored({ ...statementSchema.shape, part: clausePartSchema });
export type ClauseItem = z.infer<typeof clauseItemSchema>;

export const scenarioSchema = stored({
  ...itemShape,
  claim: idSchema.optional(),
  /** One scenario or outline in the story's language: its own tags, keyword line, steps and Examples. No id tag. */
  gherkin: z.string(),
  /** The columns that it illustrates. */
  covers: stored({
    table: idSchema,
    rules: z.array(idSchema),
    /** The words are the table's own. */
    written: z.literal(true).optional(),
  }).optional(),
  /** The text of the step at which the old product should fail. */
  failsAt: z.string().optional(),
  /** The Tester's view of whether a product that does nothing would pass. */
  doingNothing: stored({ passes: z.boolean(), why: z.string(), reviewer: z.string() }).optional(),
});
export type Scenario = z.infer<typeof scenarioSchema>;

/** A proposed Background, for the feature or for a claim's rule. Accepting it puts it in the story's `frame`. */
const backgroundSchema = stored({ ...itemShape, background: z.string(), claim: idSchema.optional() });
export type ProposedBackground = z.infer<typeof backgroundSchema>;

const splitSchema = stored({
  ...itemShape,
  parts: z.array(
    stored({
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

export const storySchema = stored({
  format: z.literal(STORY_FORMAT),
  id: idSchema,
  title: z.string(),
  created: z.string(),
  kind: storyKindSchema.optional(),
  /** A Gherkin language code. */
  language: z.string().default('en'),
  archived: z.boolean().default(false),
  /** Without the leading @. */
  tags: z.array(z.string()).default([]),
  /** Where in the features folder it is first exported. */
  folder: z.string().optional(),
  dependsOn: z.array(idSchema).default([]),
  imported: importedSchema.optional(),
  ticket: ticketSchema.optional(),
  adopted: adoptionSchema.optional(),
  frame: frameSchema.optional(),
  draft: z.string(),
  /** The agent that wrote the draft. Nothing is accepted on the strength of its words. */
  draftedBy: z.string().optional(),
  attachments: z.array(attachmentSchema).optional(),
  /** Accepted parts take the place of what the draft says. */
  clause: z.array(clauseItemSchema).default([]),
  claims: z.array(statementSchema).default([]),
  scenarios: z.array(scenarioSchema).default([]),
  tables: z.array(tableSchema).default([]),
  questions: z.array(questionSchema).default([]),
  ...byKey(NOTE_LISTS, () => z.array(statementSchema).default([])),
  /** Passages of the draft that explain, and ask for nothing. */
  context: z.array(statementSchema).default([]),
  /** Proposed titles. Accepting one puts it in `title`. */
  titles: z.array(statementSchema).default([]),
  backgrounds: z.array(backgroundSchema).default([]),
  splits: z.array(splitSchema).default([]),
  dismissed: z.array(stored({ finding: z.string(), reason: z.string(), ...stampSchema.shape })).default([]),
  comments: z.array(commentSchema).optional(),
  conversation: z.array(turnSchema).default([]),
});
export type Story = z.infer<typeof storySchema>;

export const statementListSchema = z.enum(STATEMENT_LISTS);
export type StoryItem = Story[ItemList][number];

export function itemsOf(story: Story): StoryItem[] {
  return ITEM_LISTS.flatMap((list): StoryItem[] => story[list]);
}

/** The story as a reviewer sees it: what was withdrawn may be offered anew. */
export function withoutWithdrawn(story: Story): Story {
  const lists = byKey(ITEM_LISTS, (list) => story[list].filter((item) => !isWithdrawn(item)));
  return { ...story, ...(lists as Pick<Story, ItemList>) };
}

export function newStory(fields: Partial<z.input<typeof storySchema>>): Story {
  const created = new Date().toISOString();
  return storySchema.parse({ format: STORY_FORMAT, id: newId(), title: '', draft: '', created, ...fields });
}

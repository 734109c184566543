import { z } from 'zod';
import { LONGEST_COMMENT } from '../story/comments';
import { idSchema } from '../story/item';
import { closingSchema, optionSchema } from '../story/question';
import { clausePartSchema, statementListSchema } from '../story/story';
import { storyKindSchema } from '../story/ticket';
import { tableSchema } from '../story/table';

const words = z.string().trim().min(1, 'needs some text');
/** The answered question that it puts into words, or shows. */
const decision = idSchema.optional();
const filingSchema = z.enum(['claims', 'outOfScope', 'questions', 'context']);
export type Filing = z.infer<typeof filingSchema>;

/** Everything that a person can do to a story by hand. */
export const editSchema = z.discriminatedUnion('type', [
  /** `base` is the draft that the writer started from, so that nobody else's change is overwritten. */
  z.object({ type: z.literal('draft'), text: z.string(), base: z.string() }),
  z.object({
    type: z.literal('details'),
    title: z.string().optional(),
    /** Null for a story with a value clause. */
    kind: storyKindSchema.nullable().optional(),
    language: z.string().optional(),
    archived: z.boolean().optional(),
    tags: z.array(z.string().regex(/^[^\s@]+$/, 'a tag has no spaces and no @')).optional(),
    dependsOn: z.array(idSchema).optional(),
    /** Empty for the features folder itself. */
    folder: z.string().optional(),
  }),
  z.object({ type: z.literal('clause'), part: clausePartSchema, text: words }),
  z.object({ type: z.literal('add-statement'), list: statementListSchema, text: words, decision }),
  z.object({
    type: z.literal('add-scenario'),
    gherkin: z.string().min(1),
    claim: idSchema.nullish(),
    failsAt: z.string().nullish(),
    decision,
  }),
  z.object({ type: z.literal('add-question'), text: words, options: z.array(optionSchema).default([]) }),
  /** Adds the table, or replaces the one with its id. */
  z.object({ type: z.literal('put-table'), table: tableSchema }),
  z.object({ type: z.literal('reword'), item: idSchema, text: words }),
  z.object({
    type: z.literal('scenario'),
    item: idSchema,
    gherkin: z.string().min(1).optional(),
    claim: idSchema.nullable().optional(),
    failsAt: z.string().nullable().optional(),
    decision,
  }),
  /** Puts a claim, a scenario or an open question beside another of its kind, under a claim (null for none), or both. */
  z.object({
    type: z.literal('move'),
    item: idSchema,
    claim: idSchema.nullable().optional(),
    before: idSchema.optional(),
    after: idSchema.optional(),
  }),
  /** Replaces a question's options. */
  z.object({
    type: z.literal('options'),
    item: idSchema,
    options: z.array(z.object({ text: words, consequence: z.string().trim().optional() })),
  }),
  z.object({
    type: z.literal('comment'),
    item: idSchema,
    text: words.max(LONGEST_COMMENT, `a comment has at most ${LONGEST_COMMENT} characters`),
  }),
  z.object({ type: z.literal('remove-comment'), comment: idSchema }),
  /** Null removes it. Without a claim it is the feature's. */
  z.object({ type: z.literal('background'), text: z.string().nullable(), claim: idSchema.nullish() }),
  /** Makes an item of an unused passage of the draft. */
  z.object({ type: z.literal('use-passage'), text: words, as: filingSchema }),
  /** Says what a claim or an exclusion really is. */
  z.object({ type: z.literal('refile'), item: idSchema, as: filingSchema }),
  /** Accepts a proposal or a suggested default, brings back what was rejected, or keeps a stale item as it is. */
  z.object({ type: z.literal('accept'), items: z.array(idSchema) }),
  /** Makes open questions of waiting ones, or of suggested defaults. */
  z.object({ type: z.literal('bring-forward'), items: z.array(idSchema) }),
  /** Gives stale items the words that follow from what changed. */
  z.object({ type: z.literal('update'), items: z.array(idSchema) }),
  z.object({ type: z.literal('reject'), items: z.array(idSchema), why: z.string().optional() }),
  z.object({
    type: z.literal('resolve'),
    item: idSchema,
    kind: closingSchema,
    text: words,
    why: z.string().optional(),
  }),
  z.object({ type: z.literal('reopen'), item: idSchema }),
  z.object({ type: z.literal('dismiss'), finding: z.string(), reason: z.string().default('') }),
  z.object({ type: z.literal('undismiss'), finding: z.string() }),
]);
export type Edit = z.infer<typeof editSchema>;
export type EditInput = z.input<typeof editSchema>;

import { z } from 'zod';
import { namingSchema } from '../across/names';
import type { Trial } from '../across/try-case';
import type { Decisions, StoryAcross, Vocabulary } from '../across/views';
import { command, noInput } from '../contract/command';
import type { StoryView } from '../status/view';
import { idSchema } from '../story/item';
import { storyRef } from './story';

const as = z.string().optional();
const decision = z
  .string()
  .min(1)
  .describe('The name of an outcome, such as “Late fee”, or a decision’s key');
const value = z.union([z.string().max(1000), z.number(), z.boolean()]);

export const settlingSchema = z.enum(['narrow', 'prevail', 'yield', 'amend']);
export type Settling = z.infer<typeof settlingSchema>;

export const acrossCommands = {
  'across.decisions': command<Decisions>(
    'anyone',
    'Lists what the stories’ tables decide, and where stories contradict each other. For one decision, it gives the tables too.',
  )(z.object({ decision: decision.optional(), withTables: z.boolean().optional() })),
  'across.try': command<Trial>(
    'anyone',
    'Tries a case: gives the outcome, the story and scenarios that say so and who decided, or says that nobody has.',
  )(
    z.object({
      decision,
      conditions: z.record(z.string(), value).default({}).describe('A value for each condition, by name'),
    }),
  ),
  'across.story': command<StoryAcross>(
    'anyone',
    'Compares one story’s tables with those of the others.',
  )(z.object({ story: storyRef })),
  'across.vocabulary': command<Vocabulary>(
    'anyone',
    'Lists the conditions and outcomes of all accepted tables, with their types, values and other names.',
  )(noInput),
  'across.name': command<Vocabulary>(
    'person',
    'Says that two names are the same thing, or are not. With null, takes that back.',
  )(z.object({ names: namingSchema.shape.names, same: z.boolean().nullable(), as })),
  'across.settle': command<StoryView>(
    'person',
    'Settles a contradiction: narrows this story, lets it prevail or yield, or amends the other by narrowing it.',
  )(
    z.object({
      story: storyRef,
      contradiction: z.string(),
      how: settlingSchema,
      why: z.string().optional(),
      as,
    }),
  ),
  'across.addValues': command<StoryView>(
    'person',
    'Adds values to a condition of a table, which then shows the columns that they leave undecided.',
  )(
    z.object({
      story: storyRef,
      table: idSchema,
      condition: z.string(),
      values: z.array(z.string().trim().min(1)).min(1),
      as,
    }),
  ),
};

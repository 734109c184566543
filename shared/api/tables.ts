import { z } from 'zod';
import { command, uploadSchema } from '../contract/command';
import type { StoryView } from '../status/view';
import { idSchema } from '../story/item';
import { closingSchema } from '../story/question';
import { tableSchema } from '../story/table';
import type { Analysis } from '../tables/analyse';
import type { InStep } from '../tables/in-step';
import { tableEditSchema } from '../tables/table-edits';
import { storyRef } from './story';

const as = z.string().optional();

export const tablesCommands = {
  /** For a table that is too large to analyse between two frames. */
  'tables.analyse': command<Analysis>()(z.object({ table: tableSchema })),
  'tables.compare': command<InStep>()(z.object({ story: storyRef, table: idSchema })),
  'tables.write': command<string>()(z.object({ table: tableSchema, format: z.enum(['markdown', 'csv']) })),
  'tables.edit': command<StoryView>()(
    z.object({ story: storyRef, table: idSchema, edits: z.array(tableEditSchema), as }),
  ),
  /** Adds the tables of a DMN, CSV, TSV, xlsx or Markdown file, or only the one called `name`. */
  'tables.import': command<{ view: StoryView; tables: string[]; notes: string[] }>()(
    z.object({
      story: storyRef,
      file: uploadSchema,
      name: z.string().optional(),
      rulesAs: z.enum(['rows', 'columns']).optional(),
      outcomes: z.array(z.string()).optional(),
      hitPolicy: tableSchema.shape.hitPolicy.unwrap().optional(),
      as,
    }),
  ),
  'tables.settle': command<StoryView>()(
    z.object({
      story: storyRef,
      column: z.string(),
      kind: closingSchema,
      outcomes: z.array(z.string()).optional(),
      reason: z.string().optional(),
      as,
    }),
  ),
  /** Writes the scenarios that columns lack, and proposes new text for those that contradict theirs. */
  'tables.scenarios': command<{ view: StoryView; written: number; revised: number }>()(
    z.object({ story: storyRef, table: idSchema.optional(), rules: z.array(idSchema).optional(), as }),
  ),
};

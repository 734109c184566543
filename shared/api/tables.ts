import { z } from 'zod';
import { command, uploadSchema, type Upload } from '../contract/command';
import { dependsSchema } from '../rules/split-cases';
import { byHandSchema } from '../rules/table-by-hand';
import type { StoryView } from '../status/view';
import { idSchema } from '../story/item';
import { closingSchema } from '../story/question';
import { tableSchema } from '../story/table';
import type { Analysis } from '../tables/analyse';
import type { InStep } from '../tables/in-step';
import { tableEditSchema } from '../tables/table-edits';
import { pickSchema, TABLE_FORMATS, type PreviewedTable } from '../tables/table-files';
import { storyRef } from './story';

const as = z.string().optional();

export const tablesCommands = {
  'tables.analyse': command<Analysis>(
    'anyone',
    'Finds the gaps and conflicts in a decision table.',
  )(z.object({ table: tableSchema })),
  'tables.compare': command<InStep>(
    'anyone',
    'Compares a table’s columns with the story’s scenarios.',
  )(z.object({ story: storyRef, table: idSchema })),
  'tables.write': command<string>(
    'anyone',
    'Writes a table as Markdown or CSV.',
  )(z.object({ table: tableSchema, format: z.enum(['markdown', 'csv']) })),
  'tables.save': command<Upload>(
    'anyone',
    'Gives a table as an xlsx, CSV or DMN file that reads back as the same table.',
  )(z.object({ table: tableSchema, format: z.enum(TABLE_FORMATS) })),
  'tables.preview': command<PreviewedTable[]>(
    'anyone',
    'Reads the tables of a file, and adds none.',
  )(z.object({ file: uploadSchema })),
  'tables.edit': command<StoryView>(
    'person',
    'Edits a story’s table.',
  )(z.object({ story: storyRef, table: idSchema, edits: z.array(tableEditSchema), as })),
  'tables.import': command<{ view: StoryView; tables: string[]; notes: string[] }>(
    'person',
    'Adds the tables of a DMN, CSV, TSV, xlsx or Markdown file to a story.',
  )(
    z.object({
      story: storyRef,
      file: uploadSchema,
      name: z.string().optional(),
      picks: z.array(pickSchema).min(1).optional(),
      rulesAs: z.enum(['rows', 'columns']).optional(),
      outcomes: z.array(z.string()).optional(),
      hitPolicy: tableSchema.shape.hitPolicy.unwrap().optional(),
      as,
    }),
  ),
  'tables.settle': command<StoryView>(
    'person',
    'Settles a table’s gap, group of gaps or conflict, or splits a column by a further condition.',
  )(
    z.object({
      story: storyRef,
      column: z.string(),
      kind: closingSchema,
      outcomes: z.array(z.string()).optional(),
      reason: z.string().optional(),
      winner: idSchema.optional(),
      everythingElse: z.boolean().optional(),
      depends: dependsSchema.optional(),
      as,
    }),
  ),
  'tables.ofClaims': command<{ view: StoryView; table: string }>(
    'person',
    'Makes a table of claims that a person restates as columns.',
  )(byHandSchema.extend({ story: storyRef, as })),
  'tables.scenarios': command<{ view: StoryView; written: number; revised: number }>(
    'person',
    'Writes the scenarios that columns lack, and proposes new text for those that contradict theirs.',
  )(z.object({ story: storyRef, table: idSchema.optional(), rules: z.array(idSchema).optional(), as })),
};

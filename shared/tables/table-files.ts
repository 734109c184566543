import { z } from 'zod';
import type { FoundTable } from './read-grid';

/** The formats that a table is saved in, and read back from as the same table. */
export const TABLE_FORMATS = ['xlsx', 'csv', 'dmn'] as const;
export type TableFormat = (typeof TABLE_FORMATS)[number];

/** A table of a file, before it is added to a story. */
export type PreviewedTable = Pick<FoundTable, 'table' | 'notes' | 'doubt'>;

/** A table to add: its place among those of the file, and the name that a person gave it. */
export const pickSchema = z.object({
  at: z.number().int().min(0),
  name: z.string().trim().min(1, 'a table needs a name'),
});
export type TablePick = z.infer<typeof pickSchema>;

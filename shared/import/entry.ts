import { z } from 'zod';

/** One story as a backlog file has it. */
export interface BacklogEntry {
  /** Empty when the file gives none. */
  title: string;
  draft: string;
  /** The line, or a sheet's row, at which it starts. */
  line: number;
  /** True when the draft's lines are the file's own, from `line` on. */
  verbatim: boolean;
  /** Its name in the tracker, such as SHOP-12. */
  key?: string;
  /** The tracker within which the key is unique. Without one, it is unique only in its file. */
  tracker?: string;
  tags?: string[];
  language?: string;
  /** The story that a feature file was exported from. */
  story?: string;
}

/** Something in a file that did not become a story, or that the user should know. */
export interface BacklogNote {
  line?: number;
  message: string;
}

export const FORMAT_NAMES = {
  text: 'Text',
  feature: 'Feature file',
  jira: 'Jira',
  azure: 'Azure DevOps',
  github: 'GitHub issues',
  sheet: 'Spreadsheet',
};
export type BacklogFormat = keyof typeof FORMAT_NAMES;

export const splitSchema = z.enum(['auto', 'none', 'lines', 'paragraphs', 'headings']);
export type SplitMode = z.infer<typeof splitSchema>;

export const fieldSchema = z.enum([
  'key',
  'title',
  'description',
  'criteria',
  'actor',
  'capability',
  'benefit',
  'tags',
]);
export type Field = z.infer<typeof fieldSchema>;

/** The names of the columns that feed each part of a story. */
export type ColumnMap = Record<Field, string[]>;

/** Where the user overrules what was detected. */
export const readOptionsSchema = z.object({
  split: splitSchema.optional(),
  columns: z.partialRecord(fieldSchema, z.array(z.string())).optional(),
  sheet: z.string().optional(),
});
export type ReadOptions = z.infer<typeof readOptionsSchema>;

export interface SheetLayout {
  /** Each name once, though a file may repeat it. */
  names: string[];
  columns: ColumnMap;
  sheet: string;
  sheets: string[];
}

export interface Backlog {
  format: BacklogFormat;
  entries: BacklogEntry[];
  notes: BacklogNote[];
  layout?: SheetLayout;
}

/** Gherkin ends a tag at a space or an @, and linters take a # in one for a comment. */
export function asTag(text: string): string {
  return text
    .split(/[\s@#\p{Cc}]+/u)
    .filter(Boolean)
    .join('-');
}

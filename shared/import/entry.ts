import { z } from 'zod';
import type { StoryKind, Ticket } from '../story/ticket';

/** A document that comes with a story, and is attached to it. */
export interface EntrySource {
  /** A file's name, whose ending says what kind it is. The next import replaces the source of the same name. */
  name: string;
  content: string | Uint8Array;
  /** It is about several stories, such as a feature's requirements, and is stored once for all of them. */
  shared?: true;
}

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
  kind?: StoryKind;
  sources?: EntrySource[];
  ticket?: Ticket;
  /** The text of each column or field that the file has. One that it lacks changes nothing in a known story. */
  parts?: EntryParts;
}

/** What became of one section of a document. */
export interface BacklogSection {
  line: number;
  heading: string;
  became: 'story' | 'shared' | 'draft' | 'left-out';
  note?: string;
}

export const SECTION_FATES: Record<BacklogSection['became'], string> = {
  story: 'A story',
  shared: 'A shared source',
  draft: 'Part of a draft',
  'left-out': 'Left out',
};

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
  tickets: 'Tickets',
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

export type EntryParts = Partial<Record<Exclude<Field, 'key' | 'tags'> | 'type', string>>;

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
  sections?: BacklogSection[];
}

/** Gherkin ends a tag at a space or an @, and linters take a # in one for a comment. */
export function asTag(text: string): string {
  return text
    .split(/[\s@#\p{Cc}]+/u)
    .filter(Boolean)
    .join('-');
}

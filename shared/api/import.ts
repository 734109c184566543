import { z } from 'zod';
import { command, uploadSchema } from '../contract/command';
import type { FailureData } from '../contract/failure';
import {
  readOptionsSchema,
  type BacklogFormat,
  type BacklogNote,
  type BacklogSection,
  type SheetLayout,
} from '../import/entry';
import type { Clause } from '../story/read-clause';

/** The name of an upload that came from the clipboard. One paste has nothing to do with the next. */
export const PASTED = 'Pasted text';

const backlogFileSchema = uploadSchema.extend({
  ...readOptionsSchema.shape,
  /** The `position` of each story that the user unticked. */
  leaveOut: z.array(z.number().int()).default([]),
});
export type BacklogFile = z.input<typeof backlogFileSchema>;

/** `kept`: the file's text differs, but the story was changed here and stays as it is. */
export type ImportAction = 'added' | 'updated' | 'unchanged' | 'kept';

export interface ImportedStory extends Clause {
  id: string;
  title: string;
  draft: string;
  key: string | null;
  outcome: ImportAction;
  file: string;
  line: number;
}

export interface ImportResult {
  stories: ImportedStory[];
  notes: (BacklogNote & { file: string })[];
  /** Only for documents whose layout is known. */
  sections?: (BacklogSection & { file: string })[];
}

export interface FilePreview {
  format?: BacklogFormat;
  layout?: SheetLayout;
  sections?: BacklogSection[];
  stories: (ImportedStory & { position: number })[];
  notes: BacklogNote[];
  failure?: FailureData;
}

const files = z.array(backlogFileSchema).min(1);

export const importCommands = {
  /** A file that cannot be read does not keep the others from showing. */
  'backlog.preview': command<FilePreview[]>(
    'anyone',
    'Shows what importing each file would do.',
  )(z.object({ files })),
  'backlog.import': command<ImportResult>(
    'person',
    'Imports all of the files or, if one cannot be read, none.',
  )(z.object({ files, dryRun: z.boolean().default(false) })),
};

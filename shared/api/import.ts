import { z } from 'zod';
import { command, noInput, uploadSchema } from '../contract/command';
import type { FailureData } from '../contract/failure';
import {
  readOptionsSchema,
  type BacklogFormat,
  type BacklogNote,
  type BacklogSection,
  type SheetLayout,
} from '../import/entry';
import { storyRef } from '../api/story';
import { sideSchema } from '../import/take-side';
import type { StoryView } from '../status/view';
import type { Clause } from '../story/read-clause';
import type { StoryKind } from '../story/ticket';

/** The name of an upload that came from the clipboard. One paste has nothing to do with the next. */
export const PASTED = 'Pasted text';

const backlogFileSchema = uploadSchema.extend({
  ...readOptionsSchema.shape,
  /** The `position` of each story that the user unticked. */
  leaveOut: z.array(z.number().int()).default([]),
  /** Where both sides changed: one choice for all such stories, or one for each, by its id. */
  take: z.union([sideSchema, z.record(z.string(), sideSchema)]).optional(),
});
export type BacklogFile = z.input<typeof backlogFileSchema>;

/** `kept`: the file's text differs, but the story was changed here and stays as it is. */
export type ImportAction = 'added' | 'updated' | 'unchanged' | 'kept';

export const BOTH_CHANGED =
  'This story has changed both in the file and here. The draft here stays as it is until somebody chooses.';

/** The two drafts of a story that has changed both here and in the file. */
export interface Conflict {
  mine: string;
  theirs: string;
}

export interface ImportedStory extends Clause {
  id: string;
  title: string;
  draft: string;
  key: string | null;
  outcome: ImportAction;
  file: string;
  line: number;
  kind?: StoryKind;
  conflict?: Conflict;
  /** The names of the sources that it gains, or that change. */
  sources?: string[];
}

export interface ImportResult {
  stories: ImportedStory[];
  notes: (BacklogNote & { file: string })[];
  /** It changed something, and `backlog.undo` takes that back. */
  undoable?: true;
  /** Only for documents whose layout is known. */
  sections?: (BacklogSection & { file: string })[];
}

export interface PreviewedStory extends ImportedStory {
  position: number;
  /** What an update replaces. */
  before?: { title: string; draft: string };
}

export interface FilePreview {
  format?: BacklogFormat;
  layout?: SheetLayout;
  sections?: BacklogSection[];
  stories: PreviewedStory[];
  notes: BacklogNote[];
  failure?: FailureData;
}

/** The last import that changed anything on this computer. */
export interface LastImport {
  at: string;
  files: string[];
  stories: number;
}

export interface UndoneImport {
  /** `left`: it has been worked on since, and stays as it is. */
  stories: { id: string; title: string; outcome: 'removed' | 'restored' | 'left' }[];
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
  'backlog.last': command<LastImport | null>('anyone', 'Names the import that can be undone.')(noInput),
  'backlog.undo': command<UndoneImport>(
    'person',
    'Takes back the last import, unless that would lose later work.',
  )(z.object({ keepEdited: z.boolean().default(false) })),
  'backlog.settle': command<StoryView>(
    'person',
    'Chooses the draft of a story that an import has changed, or would have.',
  )(z.object({ story: storyRef, take: sideSchema })),
};

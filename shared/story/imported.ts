import { z } from 'zod';
import { stored } from './stored';
import { storyKindSchema } from './ticket';

/** Lets a later import find the story again, and tell on which side it has changed. */
export const importedSchema = stored({
  key: z.string(),
  digest: z.string(),
  /** A digest of each column that the draft was put together from. */
  parts: z.record(z.string(), z.string()).optional(),
  /** The kind that the backlog gave it. Where the story's differs, somebody chose that here. */
  kind: storyKindSchema.optional(),
  /** The imported draft, while the one here has changed too and nobody has chosen. */
  waiting: z.string().optional(),
  /** The draft as it was before an import changed it under this approval, until somebody has seen that. */
  replaced: stored({ approval: z.string(), draft: z.string() }).optional(),
});
export type Imported = z.infer<typeof importedSchema>;

/** What an import brought that a person has yet to look at. */
export interface ImportNews {
  /** `conflict`: `after` waits beside the draft. `approved`: it has replaced the draft of an approved story. */
  kind: 'conflict' | 'approved';
  before: string;
  after: string;
}

export const IMPORT_NEWS_NAMES: Record<ImportNews['kind'], string> = {
  conflict: 'Changed here and in the backlog',
  approved: 'Backlog changed since approval',
};

import { z } from 'zod';
import { command, noInput } from '../contract/command';
import { TASK_KINDS, type Verdict } from '../lock/problem';
import type {
  Adoptable,
  Adopted,
  Amended,
  ApprovalSummary,
  Difference,
  ExportPlan,
  HistoryEntry,
  LockReview,
  LockSettings,
  Respaced,
  Restored,
} from '../lock/views';
import { keyCommands, signer, words } from './keys';
import { storyRef } from './story';

const oneStory = z.object({ story: storyRef });
/** Every approved story, when none is named. */
const someStories = z.object({ stories: z.array(storyRef).default([]) });
const globs = z.array(z.string());

export const lockCommands = {
  'lock.review': command<LockReview>()(oneStory),
  /** Newest first. */
  'lock.history': command<HistoryEntry[]>()(oneStory),
  /** Approves the working story: the first time, or as an amendment. `approval` is null when nothing was new. */
  'lock.approve': command<{ story: string; approval: ApprovalSummary | null; difference: Difference }>()(
    oneStory.extend({
      ...signer,
      reason: words.optional(),
      deferOpen: words.optional(),
      /** False leaves the pending tag off. */
      pending: z.boolean().default(true),
      fingerprint: z.string().optional(),
    }),
  ),
  'lock.reviewSpacing': command<Respaced>()(someStories),
  /** Approves the new spacing of doc strings in the feature files, and nothing else. */
  'lock.approveSpacing': command<Respaced>()(
    someStories.extend({ ...signer, reason: words, fingerprint: z.string().optional() }),
  ),
  'lock.previewExport': command<ExportPlan>()(someStories),
  /** Writes nothing if any of the stories is refused. `files` holds their feature files, `written` all that changed. */
  'lock.export': command<{ files: string[]; written: string[] }>()(
    someStories.extend({ ignoreLint: z.boolean().default(false) }),
  ),
  'lock.verify': command<Verdict>()(
    z.object({
      staged: z.boolean().default(false),
      base: z.string().optional(),
      kind: z.enum(TASK_KINDS).optional(),
    }),
  ),
  /** Puts the approved text back in the feature files, and what a story has lost of it. */
  'lock.restore': command<Restored>()(someStories),
  /** Takes a damaged or deleted record from git's history. */
  'lock.bringBack': command<{ files: string[] }>()(z.object({ file: z.string() })),
  /** Takes the feature files' drift into the working stories, where it waits for approval. */
  'lock.amend': command<{ stories: Amended[] }>()(someStories),
  /** Drops a pending amendment: the working story goes back to what was approved. */
  'lock.discardAmendment': command<null>()(oneStory),
  /** Withdraws these scenarios, or else the whole story, and updates the feature file at once. */
  'lock.retire': command<{ story: string; scenarios: string[]; files: string[] }>()(
    oneStory.extend({ ...signer, scenarios: z.array(z.string()).default([]), reason: words }),
  ),
  /** The feature files that belong to no story. */
  'lock.adoptable': command<Adoptable>()(noInput),
  /** Paths of files or folders in the workspace; the features folder when there is none. */
  'lock.adopt': command<Adopted>()(z.object({ ...signer, paths: z.array(z.string()).default([]) })),

  ...keyCommands,

  'lock.settings': command<LockSettings>()(noInput),
  /** A change of `features` or under `gate` is signed; `rules` is not. */
  'lock.saveSettings': command<LockSettings>()(
    z.object({
      ...signer,
      features: words.optional(),
      gate: z
        .object({
          strict: z.boolean(),
          runnerTags: z.array(z.string()),
          pendingTag: z.string().nullable(),
          paths: z.object({ specs: globs, steps: globs, neutral: globs, prose: globs }).partial(),
        })
        .partial()
        .optional(),
      rules: z.boolean().optional(),
    }),
  ),
};

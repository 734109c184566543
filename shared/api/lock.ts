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
  'lock.review': command<LockReview>(
    'anyone',
    'Shows what approving a story would lock, and what stands in the way.',
  )(oneStory),
  'lock.history': command<HistoryEntry[]>('anyone', 'Lists a story’s approvals, newest first.')(oneStory),
  /** `approval` is null when nothing was new. */
  'lock.approve': command<{ story: string; approval: ApprovalSummary | null; difference: Difference }>(
    'person',
    'Approves the working story: the first time, or as an amendment.',
  )(
    oneStory.extend({
      ...signer,
      reason: words.optional(),
      deferOpen: words.optional(),
      /** False leaves the pending tag off. */
      pending: z.boolean().default(true),
      fingerprint: z.string().optional(),
    }),
  ),
  'lock.reviewSpacing': command<Respaced>(
    'anyone',
    'Shows the doc strings whose spacing a formatter has changed.',
  )(someStories),
  'lock.approveSpacing': command<Respaced>(
    'person',
    'Approves the new spacing of doc strings in the feature files, and nothing else.',
  )(someStories.extend({ ...signer, reason: words, fingerprint: z.string().optional() })),
  'lock.previewExport': command<ExportPlan>('anyone', 'Shows what an export would write.')(someStories),
  /** `files` holds their feature files, `written` all that changed. */
  'lock.export': command<{ files: string[]; written: string[] }>(
    'anyone',
    'Writes approved stories to their feature files: all of them, or none.',
  )(someStories.extend({ ignoreLint: z.boolean().default(false) })),
  'lock.verify': command<Verdict>(
    'anyone',
    'Checks the feature files against their locks.',
  )(
    z.object({
      staged: z.boolean().default(false),
      base: z.string().optional(),
      kind: z.enum(TASK_KINDS).optional(),
    }),
  ),
  'lock.restore': command<Restored>(
    'anyone',
    'Puts the approved text back in the feature files, and what a story has lost of it.',
  )(someStories),
  'lock.bringBack': command<{ files: string[] }>(
    'person',
    'Takes a damaged or deleted record from git’s history.',
  )(z.object({ file: z.string() })),
  'lock.amend': command<{ stories: Amended[] }>(
    'person',
    'Takes the feature files’ drift into the working stories, where it waits for approval.',
  )(someStories),
  'lock.discardAmendment': command<null>(
    'person',
    'Drops a pending amendment: the working story goes back to what was approved.',
  )(oneStory),
  'lock.retire': command<{ story: string; scenarios: string[]; files: string[] }>(
    'person',
    'Withdraws these scenarios, or else the whole story, and updates the feature file at once.',
  )(oneStory.extend({ ...signer, scenarios: z.array(z.string()).default([]), reason: words })),
  'lock.adoptable': command<Adoptable>('anyone', 'Lists the feature files that belong to no story.')(noInput),
  /** Paths of files or folders in the workspace; the features folder when there is none. */
  'lock.adopt': command<Adopted>(
    'person',
    'Locks existing feature files as they are.',
  )(z.object({ ...signer, paths: z.array(z.string()).default([]) })),

  ...keyCommands,

  'lock.settings': command<LockSettings>('anyone', 'Reads the gate’s settings.')(noInput),
  /** A change of `features` or under `gate` is signed; `rules` is not. */
  'lock.saveSettings': command<LockSettings>(
    'person',
    'Changes the gate’s settings.',
  )(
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

import { z } from 'zod';
import { command, noInput, uploadSchema } from '../contract/command';
import type { GuardMark } from '../evidence/guard-mark';
import { conclusionSchema, type Note } from '../evidence/note';
import type { Proof } from '../evidence/proof';
import { runnerSettingsSchema, type RunnerSettings } from '../evidence/settings';
import type { StoryEvidence } from '../evidence/story-evidence';
import { idSchema } from '../story/item';
import { storyRef } from './story';

export interface Runner {
  settings: RunnerSettings;
  /** The commands from the repository that this user has not yet agreed to run. */
  unconfirmed: string[];
  /** The patches in the workspace's defect bank. */
  faults: string[];
  faultsFolder: string;
  /** Branches and tags to compare with; none outside a git repository. */
  refs: string[];
}

export interface Marked {
  /** Each with the mark that it has now. */
  scenarios: { id: string; name: string; guard: GuardMark | null }[];
  /** What was written or deleted. */
  files: string[];
}

const someScenarios = z.array(idSchema).min(1);
const stories = z.array(storyRef).default([]);
const as = z.string().optional();

export const evidenceCommands = {
  /** Reports what it is doing. Outside the command line it fails with `consent-needed` until `evidence.allow`. */
  'evidence.prove': command<Proof, string>(
    'anyone',
    'Runs the scenarios against the old and the new product.',
  )(
    z.object({
      stories,
      base: z.string().min(1).optional(),
      faults: z.array(uploadSchema).default([]),
      /** Adds the patches of the workspace's defect bank. */
      bank: z.boolean().default(false),
      mutate: z.boolean().default(false),
      /** These three stand in for the settings. */
      run: z.string().trim().min(1).optional(),
      setup: z.string().trim().optional(),
      timeoutSeconds: runnerSettingsSchema.shape.timeoutSeconds.unwrap().optional(),
      /** Also keeps the result in the repository. */
      save: z.boolean().default(false),
    }),
  ),
  /** `commit` says what a runner's report ran on. */
  'evidence.import': command<Proof>(
    'person',
    'Takes in a runner’s report, or the JSON of “amigos prove”.',
  )(
    z.object({
      report: uploadSchema,
      commit: z.string().min(1).optional(),
      save: z.boolean().default(false),
    }),
  ),
  'evidence.show': command<StoryEvidence[]>(
    'anyone',
    'Shows the evidence for these stories, or for every exported one.',
  )(z.object({ stories })),
  /** With `scenario-wrong`, `gherkin` is the corrected text; without it the story gets an open question. */
  'evidence.conclude': command<{ story: string; note: Note }>(
    'person',
    'Records what a person concluded from a scenario’s result.',
  )(
    z.object({
      scenario: idSchema,
      conclusion: conclusionSchema,
      reason: z.string().trim().min(1, 'needs some text'),
      gherkin: z.string().min(1).optional(),
      as,
    }),
  ),
  'evidence.review': command<{ story: string; note: Note }>(
    'person',
    'Records that somebody other than the approver read the step code.',
  )(
    z.object({
      story: storyRef,
      scenarios: z.array(idSchema).default([]),
      reason: z.string().trim().default(''),
      as,
    }),
  ),
  'evidence.guard': command<Marked>(
    'person',
    'Marks scenarios as guarding unchanged behaviour. An approver signs it.',
  )(
    z.object({
      scenarios: someScenarios,
      reason: z.string().trim().min(1, 'needs some text'),
      as,
      passphrase: z.string().optional(),
    }),
  ),
  'evidence.unguard': command<Marked>(
    'person',
    'Takes that mark off scenarios.',
  )(z.object({ scenarios: someScenarios })),
  'evidence.runner': command<Runner>('anyone', 'Reads how the scenarios are run.')(noInput),
  'evidence.saveRunner': command<Runner>(
    'person',
    'Changes how the scenarios are run.',
  )(runnerSettingsSchema),
  'evidence.allow': command<Runner>(
    'person',
    'Remembers this user’s consent to run these commands in this workspace.',
  )(z.object({ commands: z.array(z.string()) })),
};

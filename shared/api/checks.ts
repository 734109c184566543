import { z } from 'zod';
import type { Finding } from '../checks/finding';
import { command, noInput, uploadSchema } from '../contract/command';
import type { FailureData } from '../contract/failure';

/** A step as the repository words it. */
export interface KnownStep {
  /** Null for a step definition that does not say. */
  type: 'given' | 'when' | 'then' | null;
  /** Without its keyword. */
  text: string;
  /** A step definition matches it. */
  hasCode: boolean;
}

export interface CheckReport {
  findings: Finding[];
  checked: { stories: number; scenarios: number };
  /** What could not be read. The rest was checked. */
  unreadable: FailureData[];
}

export const checksCommands = {
  /** Lines count in `gherkin`. */
  'checks.scenario': command<Finding[]>(
    'anyone',
    'Checks a scenario as it is typed.',
  )(z.object({ story: z.string(), item: z.string().optional(), gherkin: z.string() })),
  'checks.across': command<Finding[]>(
    'anyone',
    'Finds what shows only beside the other stories.',
  )(z.object({ story: z.string() })),
  'checks.steps': command<KnownStep[]>(
    'anyone',
    'Lists the repository’s steps: those with code first, then the most used.',
  )(noInput),
  /** `only` holds ids of checks. */
  'checks.run': command<CheckReport>(
    'anyone',
    'Checks the stories and files given, or else every story.',
  )(
    z.object({
      stories: z.array(z.string()).default([]),
      files: z.array(uploadSchema).default([]),
      only: z.array(z.string()).optional(),
    }),
  ),
};

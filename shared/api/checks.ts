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
  /** Checks a scenario as it is typed. Lines count in `gherkin`. */
  'checks.scenario': command<Finding[]>()(
    z.object({ story: z.string(), item: z.string().optional(), gherkin: z.string() }),
  ),
  /** What shows only beside the other stories. */
  'checks.across': command<Finding[]>()(z.object({ story: z.string() })),
  /** Steps with code come first, then the most used. */
  'checks.steps': command<KnownStep[]>()(noInput),
  /** Checks the stories and files given, or else every story of the workspace. `only` holds ids of checks. */
  'checks.run': command<CheckReport>()(
    z.object({
      stories: z.array(z.string()).default([]),
      files: z.array(uploadSchema).default([]),
      only: z.array(z.string()).optional(),
    }),
  ),
};

import { z } from 'zod';

/** Stands in a command for the file that the runner must write. */
export const REPORT_PLACEHOLDER = '{report}';

/** The team's runner. It stands under `evidence` in the workspace's settings file. */
export const runnerSettingsSchema = z.object({
  run: z.string().trim().default(''),
  /** Runs first in each temporary copy. */
  setup: z.string().trim().default(''),
  /** For each start of either command. */
  timeoutSeconds: z.number().positive().max(86_400).default(600),
  /** Globs of files that go to the old build with the step code, beyond the gate's `paths.steps`. */
  stepCode: z.array(z.string().min(1)).default([]),
  /** Globs of files that belong to the product although they look like step code. */
  productCode: z.array(z.string().min(1)).default([]),
  /** Names of ignored files and folders that a copy shares with the working tree. Unset, see `linkedNames`. */
  link: z.array(z.string().regex(/^(?!\.\.?$|\.git$)[^\\/]+$/, 'is a name, not a path')).optional(),
});
export type RunnerSettings = z.infer<typeof runnerSettingsSchema>;

export const DEPENDENCY_NAMES = ['node_modules', '.venv', 'venv', 'vendor', '.env'];

/** A set-up command installs things, and must not do so through a link into the user's own folders. */
export function linkedNames({ link, setup }: RunnerSettings): string[] {
  return link ?? (setup ? [] : DEPENDENCY_NAMES);
}

export const RUNNER_PRESETS = [
  { name: 'cucumber-js', run: 'npx --no-install cucumber-js --format message:{report}' },
  { name: 'behave', run: 'behave --format json --outfile {report}' },
  { name: 'Cucumber with Maven', run: 'mvn -q test -Dcucumber.plugin=message:{report}' },
];

export type StepStatus = 'passed' | 'failed' | 'undefined' | 'ambiguous' | 'pending' | 'skipped';

export interface StepResult {
  line: number;
  text: string;
  /** The cells of its table and the text of its doc string. */
  data: string[];
  status: StepStatus;
  message: string;
  /** The values that the step code took from the text. */
  values: string[];
}

/** One scenario, or one row of an outline, as a runner reported it. */
export interface TestCase {
  file: string;
  line: number;
  name: string;
  /** Without the leading @. */
  tags: string[];
  steps: StepResult[];
  /** Set when a hook before or after the steps failed. */
  hookFailure?: { when: 'before' | 'after'; message: string };
}

export interface RunnerReport {
  cases: TestCase[];
  /** The files that hold step definitions, as far as the runner names them. */
  stepFiles: string[];
  /** The commit, if the runner knew that it ran in CI. */
  commit?: string;
}

const STATUSES: Record<string, StepStatus> = {
  passed: 'passed',
  failed: 'failed',
  error: 'failed',
  undefined: 'undefined',
  untested_undefined: 'undefined',
  ambiguous: 'ambiguous',
  pending: 'pending',
  pending_warn: 'pending',
  untested_pending: 'pending',
};

/** Only the word “passed” is a pass: a status that is missing or unknown counts as not run. */
export function stepStatus(word = ''): StepStatus {
  return Object.entries(STATUSES).find(([name]) => name === word.toLowerCase())?.[1] ?? 'skipped';
}

export function bareTag(tag: string): string {
  return tag.replace(/^@/, '');
}

/** Splits “features/a.feature:12”. */
export function splitLocation(location = ''): { file: string; line: number } {
  const [, file = location, line = '0'] = /^(.*):(\d+)$/.exec(location) ?? [];
  return { file: plainPath(file), line: Number(line) };
}

export function plainPath(uri: string): string {
  return uri.replaceAll('\\', '/').replace(/^(file|classpath):(\/\/)?(\.\/)?/, '');
}

import type { FeatureScenario } from './feature-scenarios';
import type { Bystander, RunResult, Verdict } from './proof';
import type { StepResult, TestCase } from './reports/test-case';
import { errorLines } from './telling-lines';

// Only a runner's own limit on a step. A wait that runs out inside an assertion is a failure like any other.
const STEP_TIME_OUT = /function timed out, ensure the|TestTimedOutException/;

function words(text: string): string {
  return text.trim().replace(/\s+/g, ' ').toLowerCase();
}

function isNamed(name: string, ran: StepResult, scenario?: FeatureScenario): boolean {
  const written = scenario?.steps.get(ran.line)?.step;
  const texts = [ran.text, written?.text ?? ran.text];
  return texts.some((text) => [text, `${written?.keyword ?? ''}${text}`].map(words).includes(words(name)));
}

/** How one scenario or one Examples row fared. `failsAt` is the step that the story names in advance. */
export function caseOutcome(ran: TestCase, scenario?: FeatureScenario, failsAt?: string): RunResult {
  const stopped = ran.steps.find(({ status }) => status !== 'passed');
  // A step that fails says more than the clean-up that fails after it.
  if (ran.hookFailure && (ran.hookFailure.when === 'before' || !stopped || stopped.status === 'skipped'))
    return { status: 'broken-setup', output: errorLines(ran.hookFailure.message) };
  if (ran.steps.length === 0 || stopped?.status === 'skipped') return { status: 'not-run' };
  if (!stopped) return { status: 'passed' };

  const written = scenario?.steps.get(stopped.line);
  const at = {
    step: `${written?.step.keyword ?? ''}${stopped.text}`,
    line: stopped.line,
    output: errorLines(stopped.message),
  };
  if (stopped.status !== 'failed') return { status: 'undefined', ...at };
  if (STEP_TIME_OUT.test(stopped.message)) return { status: 'timed-out', ...at };
  const expected = failsAt?.trim() ? isNamed(failsAt, stopped, scenario) : written?.phase === 'then';
  if (written?.phase === 'given' && !expected) return { status: 'broken-setup', ...at };
  return { status: 'failed', ...at, expected };
}

export function isConclusive({ status }: RunResult): boolean {
  return status === 'passed' || status === 'failed';
}

/** An outline passes when every row does, and one row that proves nothing leaves the whole in doubt. */
export function scenarioOutcome(rows: TestCase[], scenario: FeatureScenario, failsAt?: string): RunResult {
  const outcomes = rows.map((row) => caseOutcome(row, scenario, failsAt));
  const doubtful = outcomes.find((outcome) => !isConclusive(outcome) && outcome.status !== 'not-run');
  const failed = outcomes.filter(({ status }) => status === 'failed');
  const passed = new Set(
    rows.filter((_row, at) => outcomes[at]?.status === 'passed').map(({ line }) => line),
  );
  const complete = rows.length > 0 && passed.size >= scenario.pickles.length;
  return (
    doubtful ??
    failed.find(({ expected }) => expected) ??
    failed[0] ?? { status: complete ? 'passed' : 'not-run' }
  );
}

/** `broken` is the outcome on the old product or under a fault; without one, nothing was compared. */
export function verdictOf(current: RunResult, broken?: RunResult): Verdict {
  if (!isConclusive(current) || (broken && !isConclusive(broken))) return 'inconclusive';
  if (current.status === 'failed') return broken?.status === 'passed' ? 'mirror' : 'failing';
  if (!broken) return 'passing';
  if (broken.status === 'passed') return 'vacuous';
  return broken.expected ? 'detects' : 'red-elsewhere';
}

const STRONGEST_FIRST: Verdict[] = [
  'detects',
  'red-elsewhere',
  'mirror',
  'failing',
  'inconclusive',
  'vacuous',
];

/** Against a bank of faults, a scenario earns the best that it did against any of them. */
export function strongest(verdicts: Verdict[]): Verdict | undefined {
  return STRONGEST_FIRST.find((verdict) => verdicts.includes(verdict));
}

export function notices(verdict: Verdict): boolean {
  return verdict === 'detects' || verdict === 'red-elsewhere';
}

export function bystanderState(current: RunResult, before?: RunResult): Bystander['state'] {
  if (current.status === 'passed') return 'passing';
  if (current.status === 'not-run') return 'not-run';
  if (!before || before.status === 'not-run') return 'failing';
  return before.status === 'passed' ? 'new-failure' : 'failed-before';
}

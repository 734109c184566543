import { scenarioIdsIn } from '../gherkin/id-tags';
import type { FeatureScenario } from './feature-scenarios';
import type { GuardMark } from './guard-mark';
import type { Bystander, Fault, RunResult, Proof, ScenarioProof } from './proof';
import type { RunnerReport, TestCase } from './reports/test-case';
import { bystanderState, caseOutcome, notices, scenarioOutcome, strongest, verdictOf } from './verdict';

/** An approved scenario, and what its feature file holds under its id now. */
export interface LockedScenario {
  id: string;
  name: string;
  story: string;
  claim?: { id: string; text: string };
  failsAt?: string;
  file: string;
  /** Missing when the file no longer holds it. */
  found?: FeatureScenario;
  /** Null when that is not the approved text. */
  hash: string | null;
  guard?: GuardMark;
}

/** A build's report, or why there is none and what that makes of each scenario. */
export type BuildResult = { report: RunnerReport } | { report?: undefined; status: RunResult['status'] };

function scenarioId({ tags }: TestCase): string | undefined {
  return scenarioIdsIn(tags.map((tag) => `@${tag}`))[0];
}

/** How every scenario fared on one build. */
export class Results {
  private readonly byId = new Map<string | undefined, TestCase[]>();

  constructor(readonly build: BuildResult) {
    for (const ran of build.report?.cases ?? []) {
      const rows = this.byId.get(scenarioId(ran)) ?? [];
      this.byId.set(scenarioId(ran), rows);
      rows.push(ran);
    }
  }

  rowsOf({ id }: LockedScenario): TestCase[] {
    return this.byId.get(id) ?? [];
  }

  outcomeOf(scenario: LockedScenario): RunResult {
    if (!this.build.report) return { status: this.build.status };
    return scenario.found
      ? scenarioOutcome(this.rowsOf(scenario), scenario.found, scenario.failsAt)
      : { status: 'not-run' };
  }

  passes(scenario: LockedScenario): boolean {
    return this.outcomeOf(scenario).status === 'passed';
  }

  /** What ran without being one of these scenarios, by its place. */
  others(locked: LockedScenario[]): Map<string, TestCase> {
    const ids = new Set<string | undefined>(locked.map(({ id }) => id));
    const cases = [...this.byId].flatMap(([id, rows]) => (ids.has(id) ? [] : rows));
    return new Map(cases.map((ran) => [`${ran.file}:${ran.line}`, ran]));
  }
}

export interface Builds {
  current: Results;
  base?: Results;
  faults: { name: string; changedFiles: string[]; results: Results }[];
}

function placed({
  id,
  name,
  file,
  found,
  hash,
}: LockedScenario): Pick<ScenarioProof, 'id' | 'name' | 'file' | 'line' | 'hash'> {
  return { id, name, file, line: found?.node.location.line ?? 1, hash };
}

function scenarioProof(scenario: LockedScenario, builds: Builds): ScenarioProof {
  const current = builds.current.outcomeOf(scenario);
  const pair = (broken: Results): NonNullable<ScenarioProof['base']> => {
    const outcome = broken.outcomeOf(scenario);
    return { verdict: verdictOf(current, outcome), outcome };
  };
  const base = builds.base && pair(builds.base);
  const faults = builds.faults.map(({ name, results }) => ({ name, ...pair(results) }));
  return {
    ...placed(scenario),
    story: scenario.story,
    claim: scenario.claim?.id ?? null,
    verdict: base?.verdict ?? strongest(faults.map(({ verdict }) => verdict)) ?? verdictOf(current),
    guard: scenario.guard,
    current,
    base,
    faults,
    survivors: [],
  };
}

function envelopeOf(
  rest: LockedScenario[],
  locked: LockedScenario[],
  { current, base }: Builds,
): Bystander[] {
  if (!current.build.report) return [];
  const before = base?.others(locked);
  const known = rest.map((scenario): Bystander => {
    const outcome = current.outcomeOf(scenario);
    const state = bystanderState(outcome, base?.build.report && base.outcomeOf(scenario));
    return { ...placed(scenario), current: outcome, state };
  });
  const unlocked = [...current.others(locked)].map(([place, ran]): Bystander => {
    const [outcome, earlier] = [caseOutcome(ran), before?.get(place)];
    const state = bystanderState(outcome, earlier && caseOutcome(earlier));
    return { id: null, name: ran.name, file: ran.file, line: ran.line, hash: null, current: outcome, state };
  });
  return [...known, ...unlocked];
}

/** Gives each of the `subjects` a verdict. The other scenarios are the regression envelope, and any may notice a fault. */
export function assess(
  locked: LockedScenario[],
  subjects: LockedScenario[],
  builds: Builds,
): Pick<Proof, 'scenarios' | 'envelope' | 'faults'> {
  const chosen = new Set(subjects);
  const faults = builds.faults.map(({ name, changedFiles, results }): Fault => ({
    name,
    changedFiles,
    ran: Boolean(results.build.report && builds.current.build.report),
    noticedBy: locked
      .filter((scenario) =>
        notices(verdictOf(builds.current.outcomeOf(scenario), results.outcomeOf(scenario))),
      )
      .map((scenario) => ({
        scenario: scenario.id,
        name: scenario.name,
        story: scenario.story,
        claim: scenario.claim?.text ?? null,
      })),
  }));
  return {
    scenarios: subjects.map((scenario) => scenarioProof(scenario, builds)),
    envelope: envelopeOf(
      locked.filter((scenario) => !chosen.has(scenario)),
      locked,
      builds,
    ),
    faults,
  };
}

/** It passes on both builds, as its mark says that it should. */
export function guardsAsMarked({ guard, base }: ScenarioProof): boolean {
  return guard !== undefined && base?.verdict === 'vacuous';
}

/** Why a run that found no fault has shown nothing either. Undefined once a scenario has failed where it should. */
export function whyNothingProved({
  scenarios,
  faults,
  base,
}: Pick<Proof, 'scenarios' | 'faults' | 'base'>): string | undefined {
  const wentRed = ({ verdict, mutation }: ScenarioProof): boolean =>
    notices(verdict) || Boolean(mutation?.killed);
  if (scenarios.some(wentRed) || faults.some(({ noticedBy }) => noticedBy.length > 0)) return undefined;
  if (scenarios.length === 0)
    return base
      ? `no scenario is new, amended or newly passing since ${base.ref}`
      : 'every scenario still carries the pending tag';
  if (base) return 'every scenario that was covered is marked as guarding unchanged behaviour';
  return scenarios.some(({ mutation }) => mutation)
    ? 'no expected value could be changed to any effect'
    : 'the scenarios pass, but no old build, planted bug or changed value gave them a reason to fail';
}

/** A scenario need not notice every fault, but some scenario must notice each. */
export function isOk({ scenarios, envelope, faults, errors }: Omit<Proof, 'ok'>): boolean {
  const holds = (scenario: ScenarioProof): boolean =>
    scenario.hash !== null &&
    scenario.current.status === 'passed' &&
    (!scenario.base || scenario.base.verdict === 'detects' || guardsAsMarked(scenario)) &&
    scenario.survivors.length === 0;
  return (
    errors.length === 0 &&
    scenarios.every(holds) &&
    faults.every(({ noticedBy }) => noticedBy.length > 0) &&
    envelope.every(({ state }) => state !== 'new-failure')
  );
}

import type { RunResult, ScenarioProof } from './proof';
import { notices } from './verdict';

export const MUTANT_NOT_RUN = 'the runner did not run it';
export const MUTANT_TIMED_OUT = 'a step timed out';

/** The run ended before the scenario did. A set-up command that fails names no step and leaves no output here. */
function isCutShort({ status, step, output }: RunResult): boolean {
  return status === 'timed-out' || status === 'not-run' || (status === 'broken-setup' && !step && !output);
}

/** For each kind of measurement, whether it came to an end. One that did not says nothing against an earlier one. */
export const FINISHED = {
  current: ({ current }: Pick<ScenarioProof, 'current'>): boolean => !isCutShort(current),
  base: ({ current, base }: ScenarioProof): boolean =>
    base !== undefined && !isCutShort(current) && !isCutShort(base.outcome),
  faults: ({ current, faults }: ScenarioProof): boolean =>
    faults.some(({ verdict }) => notices(verdict)) ||
    (faults.length > 0 && ![current, ...faults.map(({ outcome }) => outcome)].some(isCutShort)),
  mutation: ({ mutation, survivors }: ScenarioProof): boolean =>
    survivors.length > 0 ||
    (mutation?.inconclusive.every(({ why }) => why !== MUTANT_NOT_RUN && why !== MUTANT_TIMED_OUT) ?? false),
};

import type { Approved } from '../../shared/lock/approval';
import type { Problem } from '../../shared/lock/problem';
import type { FeatureFile } from './feature-file';
import { judgeFile, staysWrong } from './judge-file';
import type { Layout } from './layout';

/** The drift that an export would overwrite, though the approval does not touch those scenarios. */
export function driftInTheWay(
  { gate }: Layout,
  locked: Approved,
  approved: Approved,
  found: FeatureFile,
): Problem[] {
  const hashIn = ({ snapshot }: Approved, id: string | null): string | undefined =>
    snapshot.scenarios.find((entry) => entry.id === id)?.hash;
  const isSettled = ({ scenario }: Problem): boolean =>
    scenario !== null &&
    (hashIn(locked, scenario) !== hashIn(approved, scenario) || locked.conflicts.includes(scenario));
  const problems = judgeFile(locked, found, gate);
  if (problems.length === 0) return [];
  const isStillWrong = staysWrong(approved, found, gate);
  return problems.filter((problem) => !isSettled(problem) && isStillWrong(problem));
}

import { Failure } from '../../shared/contract/failure';
import type { Approved, Wording } from '../../shared/lock/approval';
import type { Problem, ProblemKind } from '../../shared/lock/problem';
import type { FeatureFile } from '../gate/feature-file';
import { proseDrift, staysWrong } from '../gate/judge-file';
import { freeProse } from '../gate/judge-prose';
import type { Layout } from '../gate/layout';
import type { Ledger } from '../gate/ledger';
import { snapshotOf } from './approvals';

const AMENDABLE: ProblemKind[] = ['changed', 'removed', 'commented-out', 'unapproved', 'duplicated'];

/** What the file would be held to if the working story were approved. */
function proposedTerms(approved: Approved, wording: Wording): Approved[] {
  try {
    return [{ ...approved, conflicts: [], snapshot: snapshotOf(wording, approved.snapshot, '') }];
  } catch (error) {
    if (error instanceof Failure) return [];
    throw error;
  }
}

/**
 * A file's departures from its lock that neither the pending amendment nor a newer approval covers:
 * those of `problems`, and the rewordings that the gate lets pass.
 */
export function besideAmendment(
  { gate }: Layout,
  { story, approved, locked }: Ledger,
  wording: Wording,
  found: FeatureFile | undefined,
  problems: Problem[],
): { problems: Problem[]; reworded: Problem[] } {
  if (!found?.feature || !approved || !locked || locked.retired) return { problems, reworded: [] };
  const reworded = freeProse(locked, found, gate);
  if (problems.length + reworded.length === 0) return { problems, reworded: [] };
  const ahead = [approved, ...proposedTerms(approved, wording)];
  const tests = ahead.map((terms) => staysWrong(terms, found, gate));
  const lines = ahead.map((terms) => freeProse(terms, found, gate).map(({ line }) => line));
  const isCovered = (problem: Problem): boolean =>
    problem.file === found.file &&
    AMENDABLE.includes(problem.kind) &&
    tests.some((isWrong) => !isWrong(problem));
  return {
    problems: problems.filter((problem) => !isCovered(problem)),
    reworded: reworded
      .filter(({ line }) => lines.every((wrong) => wrong.includes(line)))
      .map((change) => proseDrift(story, found.file, change)),
  };
}

import type { Problem, ProblemKind } from '../../shared/lock/problem';
import type { LockReview, ScenarioChange } from '../../shared/lock/views';

const REWORDED: ProblemKind[] = ['changed', 'removed', 'commented-out', 'unapproved'];
const DRIFT: ProblemKind[] = [...REWORDED, 'moved', 'duplicated', 'unparsable'];

/** A feature file's departure from its approval, which restoring mends. */
export const isDrift = ({ kind, story }: Problem): boolean => story !== null && DRIFT.includes(kind);

/** A file that is gone has no line, and nothing to take in. */
export const canAmend = ({ kind, line }: Problem): boolean => REWORDED.includes(kind) && line !== null;

export const awaitsApproval = ({ approval, difference }: LockReview): boolean =>
  !approval || difference !== null;

export const awaitsExport = ({ approval }: LockReview): boolean => approval?.exported === false;

const wordsOf = (gherkin?: string | null): string => (gherkin ?? '').replace(/\s+/g, ' ').trim();

function shows({ id, change, after }: ScenarioChange, problem: Problem): boolean {
  if (change !== 'added') return id === problem.scenario && wordsOf(after) === wordsOf(problem.after);
  // A new scenario has no id in the file yet, and the two may differ in the tags and backgrounds above it.
  return (
    problem.kind === 'unapproved' && wordsOf(after).endsWith(wordsOf(problem.after?.replace(/^@.*\n/, '')))
  );
}

/** The problems, less the drift that the pending amendment shows already. */
export function problemsBesidesAmendment({ problems, difference }: LockReview): Problem[] {
  return problems.filter(
    (problem) => !canAmend(problem) || !difference?.scenarios.some((change) => shows(change, problem)),
  );
}

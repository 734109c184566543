import type { Problem, ProblemKind } from '../../shared/lock/problem';

const REWORDED: ProblemKind[] = ['changed', 'removed', 'commented-out', 'unapproved'];
const DRIFT: ProblemKind[] = [...REWORDED, 'moved', 'duplicated', 'unparsable'];

/** A feature file's departure from its approval, which restoring mends. */
export const isDrift = ({ kind, story }: Problem): boolean => story !== null && DRIFT.includes(kind);

/** A file that is gone has no line, and nothing to take in. */
export const canAmend = ({ kind, line }: Problem): boolean => REWORDED.includes(kind) && line !== null;

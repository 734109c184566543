import type { Approval, Approved } from './approval';
import { ancestorsOf, mergeApprovals } from './merge-approvals';

/**
 * What a story's approvals would say had `leftOut` never been made. Each run of those is followed by an
 * imagined approval that goes back to what came before it, and all are merged as branches would be.
 */
export function withoutApprovals(
  all: ReadonlyMap<string, Approval>,
  leftOut: Approval[],
): Approved | undefined {
  const kept = [...all.values()].filter((approval) => !leftOut.includes(approval));
  if (kept.length === 0) return undefined;
  const undoings = leftOut.flatMap((approval): Approval | [] => {
    if (leftOut.some(({ parents }) => parents.includes(approval.digest))) return [];
    const earlier = ancestorsOf([approval], all);
    const before = mergeApprovals(
      kept.filter((one) => earlier.has(one)),
      all,
    );
    if (!before) return [];
    const { file, retired, snapshot, latest } = before;
    // It is dated before all others, so that a real change to the same scenario prevails.
    return {
      ...latest,
      file,
      retired,
      snapshot,
      digest: `undo ${approval.digest}`,
      parents: [approval.digest],
      at: '',
    };
  });
  const imagined = new Map([...all, ...undoings.map((one) => [one.digest, one] as const)]);
  return mergeApprovals([...imagined.values()], imagined);
}

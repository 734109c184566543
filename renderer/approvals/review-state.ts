import type { Amended, LockReview } from '../../shared/lock/views';
import { plural } from '../../shared/text/plural';

export type StoryDialog = 'approve' | 'restore' | 'discard' | 'sign';

export const isRetired = ({ approval, scenarios }: LockReview): boolean =>
  approval?.kind === 'retirement' && scenarios.length === 0;

/** A retired story keeps its scenarios, and one that has lost some has changed nothing: neither is an amendment. */
export const awaitsApproval = (review: LockReview): boolean =>
  !review.approval || (review.difference !== null && !isRetired(review) && review.lost.length === 0);

export const awaitsExport = ({ approval }: LockReview): boolean => approval?.exported === false;

/** What retiring `count` scenarios does to the feature file, which goes with its last one. */
export function retiringEffect(
  { file, scenarios, approval }: LockReview,
  going: string,
  count: number,
): string {
  const ifAny = approval?.exported ? '' : ', if it was ever exported';
  return count < scenarios.length
    ? `${going} will leave ${file} at once${ifAny}.`
    : `${going} will be retired, and ${file} deleted at once${ifAny}.`;
}

export function amendOutcome(amended: Amended | undefined): string {
  const restore = 'Use “Restore the approved text”.';
  if (!amended?.taken)
    return amended?.left[0]
      ? `Nothing was taken in: a story cannot hold this change. ${restore}`
      : 'There was nothing to take in.';
  if (amended.left.length === 0) return 'Taken in as an amendment, for you to review.';
  return `Taken in as an amendment, but for ${plural(amended.left.length, 'change')} that a story cannot hold. Approve it, then use “Restore the approved text”.`;
}

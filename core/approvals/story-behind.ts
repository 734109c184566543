import type { Approved, ApprovedScenario } from '../../shared/lock/approval';
import { storyAsApproved } from '../../shared/lock/as-approved';
import { differenceOf, isEmpty } from '../../shared/lock/difference';
import { STATEMENT_LISTS, wordingOf } from '../../shared/lock/wording';
import { inOrderOf } from '../../shared/story/order';
import type { Story } from '../../shared/story/story';

/** The approved scenarios that a story does not hold at all. One that somebody withdrew would be there, as rejected. */
export function lostScenarios(story: Story, approved: Approved | undefined): ApprovedScenario[] {
  const held = new Set(story.scenarios.map(({ id }) => id));
  return approved && !approved.retired ? approved.snapshot.scenarios.filter(({ id }) => !held.has(id)) : [];
}

/** Whether a merge kept one branch's story file, though the approvals of both count. */
function isOneSided(story: Story, { heads, conflicts }: Approved): boolean {
  if (heads.length < 2 || conflicts.length > 0) return false;
  return heads.some(({ snapshot }) => {
    const open = snapshot.deferred.filter((item) => item.open);
    return isEmpty(differenceOf(snapshot, wordingOf(story, open)));
  });
}

/** The story with what it has lost of its approvals. Whatever has been changed in it since stays. */
export function caughtUp(story: Story | undefined, approved: Approved): Story {
  const { snapshot, file, latest } = approved;
  if (story && !isOneSided(story, approved) && lostScenarios(story, approved).length === 0) return story;
  const whole = storyAsApproved(approved.story, snapshot, file, { by: latest.by, at: latest.at }, story);
  if (!story || isOneSided(story, approved)) return whole;
  const next = structuredClone(story);
  for (const list of [...STATEMENT_LISTS, 'questions', 'tables', 'scenarios'] as const) {
    const lost = whole[list].filter(({ id }) => !story[list].some((item) => item.id === id));
    const items = [...next[list], ...lost];
    // Added at the end, what was lost would seem to have been moved there.
    const isOrdered = lost.length > 0 && (list === 'claims' || list === 'scenarios');
    Object.assign(next, { [list]: isOrdered ? inOrderOf(items, snapshot[list]) : items });
  }
  const lostRules = snapshot.frame.rules.filter(({ claim }) => !story.claims.some(({ id }) => id === claim));
  if (lostRules.length > 0)
    next.frame = { ...next.frame, rules: [...(next.frame?.rules ?? []), ...lostRules] };
  return next;
}

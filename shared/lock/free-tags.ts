import { scenarioTag, storyTag } from '../gherkin/id-tags';
import { allTagsOf, tagsOf, type Placed } from '../gherkin/walk';
import type { ApprovedScenario } from './approval';
import type { GateSettings } from './settings';

/** Where a scenario carries a tag: for all of it, and for each of its Examples. */
function placesOf(placed: Placed, tag: string): boolean[] {
  const whole = allTagsOf(placed).includes(tag);
  return [whole, ...placed.scenario.examples.map((examples) => whole || tagsOf(examples).includes(tag))];
}

export function carries(placed: Placed, tag: string): boolean {
  return placesOf(placed, tag).includes(true);
}

/** Whether `now` has the tag anywhere that `was` did not. */
export function gainsTag(was: Placed, now: Placed, tag: string): boolean {
  const before = placesOf(was, tag);
  return placesOf(now, tag).some((has, at) => has && !before[at]);
}

/** The tags that a locked scenario may carry beyond its approved text. */
export function freeTags(story: string, { id, pending }: ApprovedScenario, gate: GateSettings): string[] {
  return [storyTag(story), scenarioTag(id), ...gate.runnerTags, ...(pending ? [pending] : [])];
}

/** The tags that do not count between the approved text and the file's. An approved pending tag may go, but not spread. */
export function uncountedTags(
  free: string[],
  was: Placed,
  now: Placed,
  { pendingTag }: GateSettings,
): string[] {
  return pendingTag && !gainsTag(was, now, pendingTag) ? [...free, pendingTag] : free;
}

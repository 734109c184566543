import { accepted } from '../story/item';
import type { Story } from '../story/story';
import type { Table } from '../story/table';
import { columnGround } from '../tables/column-ground';
import { describeColumn } from '../tables/describe-column';
import { compareWithScenarios } from '../tables/in-step';
import { isDecided } from '../tables/outcomes';
import { namesOutcome } from '../tables/read-examples';

/**
 * A scenario that the table cannot read may lie in a case that narrowing gave up. If it names the outcome of a narrowed
 * column, it now rests on that column as it was, and so is stale.
 */
export function doubtScenarios(story: Story, was: Table, now: Table): void {
  const kept = new Set(now.rules.map((rule) => describeColumn(now, rule)));
  const narrowed = was.rules.filter((rule) => isDecided(rule) && !kept.has(describeColumn(was, rule)));
  const read = new Set(compareWithScenarios(story, was).illustrated.flatMap(({ scenarios }) => scenarios));
  for (const scenario of accepted(story.scenarios)) {
    // Under a table of claims, a scenario with a claim goes with that.
    if (read.has(scenario.id) || scenario.covers || (was.ofClaims && scenario.claim)) continue;
    const rule = narrowed.find((one) => namesOutcome(scenario, story.language, one));
    if (!rule) continue;
    const others = (scenario.basis ?? []).filter(({ on, table }) => on !== 'column' || table !== was.id);
    Object.assign(scenario, { basis: [...others, columnGround(was, rule)], follows: undefined });
  }
}

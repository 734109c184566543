import { notRejected, type Ground } from '../story/item';
import type { Scenario, Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { columnGround } from '../tables/column-ground';
import { describeColumn } from '../tables/describe-column';
import { compareWithScenarios } from '../tables/in-step';
import { isDecided } from '../tables/outcomes';
import { namesOutcome } from '../tables/read-examples';
import { quoted } from '../text/plain-text';

function faultIn(story: Story, scenario: Scenario, table: Table, rules: Rule[]): string | undefined {
  const other = rules.find((rule) => !isDecided(rule) || !namesOutcome(scenario, story.language, rule));
  if (other) return `It does not show the column ${quoted(describeColumn(table, other))}.`;
  return compareWithScenarios({ ...story, scenarios: [scenario] }, table).contradictions[0]?.message;
}

/** Checks that a scenario in a model's words shows the columns that it names. */
export function coveredColumns(
  story: Story,
  scenario: Scenario,
  ids: string[],
): { covers: NonNullable<Scenario['covers']>; grounds: Ground[] } | { doubt: string } {
  const has = (table: Table): boolean => ids.every((id) => table.rules.some((rule) => rule.id === id));
  const table = notRejected(story.tables).find((one) => !one.revises && has(one));
  if (!table) return { doubt: 'It names columns that no one table has.' };
  const rules = table.rules.filter(({ id }) => ids.includes(id));
  const covers = { table: table.id, rules: rules.map(({ id }) => id) };
  const doubt = faultIn(story, { ...scenario, covers }, table, rules);
  return doubt ? { doubt } : { covers, grounds: rules.map((rule) => columnGround(table, rule)) };
}

import { notRejected, type Ground } from '../story/item';
import type { Scenario, Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { columnGround } from '../tables/column-ground';
import { describeColumn } from '../tables/describe-column';
import { compareWithScenarios } from '../tables/in-step';
import { isDecided, oppositeOf, outcomeText } from '../tables/outcomes';
import { runsOfScenario } from '../tables/read-examples';
import { quoted } from '../text/plain-text';
import { hasWords, wordsIn } from '../text/quotable-text';

/** Some run's Then steps name each outcome. A yes or a no has no words of its own to look for. */
function namesOutcome(story: Story, scenario: Scenario, { then }: Rule): boolean {
  const cells = then.map(outcomeText).filter((cell) => wordsIn(cell).length > 0 && !oppositeOf(cell));
  return runsOfScenario(scenario, story.language).some(({ steps }) => {
    const said = steps.flatMap(({ text, outcome }) => (outcome ? text : [])).join(' ');
    return cells.every((cell) => hasWords(said, cell));
  });
}

function faultIn(story: Story, scenario: Scenario, table: Table, rules: Rule[]): string | undefined {
  const other = rules.find((rule) => !isDecided(rule) || !namesOutcome(story, scenario, rule));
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

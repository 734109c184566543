import { accepted } from '../story/item';
import type { Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { analyseTable } from './analyse';
import { compareWithScenarios } from './in-step';

/** The decided columns of each accepted table that no accepted scenario shows. */
export function unshownColumns(story: Story): { table: Table; rules: Rule[] }[] {
  const decided = { ...story, scenarios: accepted(story.scenarios) };
  return accepted(story.tables).map((table) => {
    const analysis = analyseTable(table);
    const isAnalysed = analysis.decided !== null || analysis.leftOut.length === 0;
    const missing = isAnalysed ? compareWithScenarios(decided, table, analysis).missing : [];
    return { table, rules: missing.flatMap((number) => table.rules[number - 1] ?? []) };
  });
}

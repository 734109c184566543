import type { Step } from '@cucumber/messages';
import { parseScenario } from '../gherkin/parse-scenario';
import { byPhase } from '../gherkin/phases';
import { indented, tableLines } from '../gherkin/print';
import { cellsOf, contentOf, exampleRowsOf, rowsOf } from '../gherkin/step-data';
import type { TableContent } from '../story/table';
import { oppositeOf } from './outcomes';

/** Stands in for the outcome of an outline whose Then steps are the same for every row. */
const SAME = { name: 'Outcome', value: 'as written' };

/**
 * An outline as a table: what its Given and When steps use are conditions, and what only its Then steps use are outcomes.
 * A condition has the values that the rows name. Undefined when the scenario has no such rows.
 */
export function outlineAsTable(gherkin: string, language: string): TableContent | undefined {
  const { scenario } = parseScenario(gherkin, language);
  if (!scenario) return undefined;
  const rows = exampleRowsOf(scenario).map(({ values }) => values);
  const { then } = byPhase(scenario.steps);
  const uses = (steps: readonly Step[], name: string): boolean =>
    steps.some((step) => contentOf(step).includes(`<${name}>`));
  const before = scenario.steps.filter((step) => !then.includes(step));
  const headings = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const conditions = headings.filter((name) => uses(before, name));
  const outcomes = headings.filter((name) => uses(then, name) && !conditions.includes(name));
  if (conditions.length === 0) return undefined;

  const domainOf = (name: string): string => {
    const values = [...new Set(rows.map((row) => row.get(name) ?? ''))];
    const opposite = values.length === 1 ? oppositeOf(values[0] ?? '') : undefined;
    return [...values, ...(opposite ? [opposite] : [])].map((value) => JSON.stringify(value)).join(', ');
  };
  return {
    name: scenario.name,
    hitPolicy: 'any',
    conditions: conditions.map((name) => ({ name, type: 'enum', domain: domainOf(name) })),
    outcomes: outcomes.length > 0 ? outcomes.map((name) => ({ name })) : [{ name: SAME.name }],
    rules: rows.map((row, at) => ({
      id: `row${at + 1}`,
      when: conditions.map((name) => JSON.stringify(row.get(name) ?? '')),
      then: outcomes.length > 0 ? outcomes.map((name) => JSON.stringify(row.get(name) ?? '')) : [SAME.value],
    })),
  };
}

export const hasFixedOutcome = ({ rules }: TableContent): boolean => rules[0]?.then[0] === SAME.value;

/** The outline with one more row in its last Examples. Comments between the rows stay where they are. */
export function withExample(gherkin: string, language: string, values: Map<string, string>): string {
  const examples = parseScenario(gherkin, language)
    .scenario?.examples.filter(({ tableHeader }) => tableHeader)
    .at(-1);
  if (!examples?.tableHeader) return gherkin;
  const rows = rowsOf(examples);
  const cells = rows.map(cellsOf);
  const lines = gherkin.split('\n');
  // The parser counts from 1, and was given a Feature line first.
  const places = rows.map(({ location }) => location.line - 2);
  const indent = /^\s*/.exec(lines[places[0] ?? 0] ?? '')?.[0] ?? '';
  const added = (cells[0] ?? []).map((heading) => values.get(heading) ?? '');
  const printed = indented(tableLines([...cells, added]), indent);
  places.forEach((place, at) => (lines[place] = printed[at] ?? ''));
  lines.splice((places.at(-1) ?? 0) + 1, 0, ...printed.slice(-1));
  return lines.join('\n');
}

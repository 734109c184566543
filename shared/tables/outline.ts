import type { Scenario } from '@cucumber/messages';
import { parseScenario } from '../gherkin/parse-scenario';
import type { TableContent } from '../story/table';
import { oppositeOf } from './outcomes';
import { gherkinRows } from './write-scenario';

/** Stands in for the outcome of an outline whose Then steps are the same for every row. */
const SAME = { name: 'Outcome', value: 'as written' };

function rowsOf({ examples }: Scenario): Map<string, string>[] {
  return examples.flatMap(({ tableHeader, tableBody }) =>
    tableBody.map(
      ({ cells }) => new Map(cells.map(({ value }, at) => [tableHeader?.cells[at]?.value ?? '', value])),
    ),
  );
}

/**
 * An outline as a table: what its Given and When steps use are conditions, and what only its Then steps use are outcomes.
 * A condition has the values that the rows name. Undefined when the scenario has no such rows.
 */
export function outlineAsTable(gherkin: string, language: string): TableContent | undefined {
  const { scenario } = parseScenario(gherkin, language);
  const rows = scenario ? rowsOf(scenario) : [];
  const uses = { when: '', then: '' };
  let part: keyof typeof uses = 'when';
  for (const { keywordType, text, docString, dataTable } of scenario?.steps ?? []) {
    if (keywordType !== 'Conjunction') part = keywordType === 'Outcome' ? 'then' : 'when';
    uses[part] += [
      text,
      docString?.content,
      dataTable?.rows.map(({ cells }) => cells.map(({ value }) => value)),
    ].join();
  }
  const headings = [...new Set(rows.flatMap((row) => [...row.keys()]))];
  const conditions = headings.filter((name) => uses.when.includes(`<${name}>`));
  const outcomes = headings.filter((name) => uses.then.includes(`<${name}>`) && !conditions.includes(name));
  if (!scenario || conditions.length === 0) return undefined;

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
  const rows = [examples.tableHeader, ...examples.tableBody];
  const cells = rows.map((row) => row.cells.map(({ value }) => value));
  const lines = gherkin.split('\n');
  // The parser counts from 1, and was given a Feature line first.
  const places = rows.map(({ location }) => location.line - 2);
  const indent = /^\s*/.exec(lines[places[0] ?? 0] ?? '')?.[0] ?? '';
  const printed = gherkinRows(
    [...cells, (cells[0] ?? []).map((heading) => values.get(heading) ?? '')],
    indent,
  );
  places.forEach((place, at) => (lines[place] = printed[at] ?? ''));
  lines.splice((places.at(-1) ?? 0) + 1, 0, ...printed.slice(-1));
  return lines.join('\n');
}

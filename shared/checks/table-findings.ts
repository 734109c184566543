import { notRejected } from '../story/item';
import type { Story } from '../story/story';
import type { Table } from '../story/table';
import { analyseTable } from '../tables/analyse';
import { digest } from '../tables/digest';
import { columnsInWords, inGridTerms } from '../tables/grid-terms';
import { standsAlone } from '../tables/column-merge';
import { compareWithScenarios } from '../tables/in-step';
import type { Finding } from './finding';

const MOST_OF_A_KIND = 10;

type Fields = Pick<Finding, 'check' | 'message' | 'fix'> & Partial<Finding>;

function findingsIn(story: Story, table: Table): Finding[] {
  const { problems, neverFire, overlaps, split, decided, leftOut } = analyseTable(table);
  const idOf = (rule: number): string | undefined => table.rules[rule - 1]?.id;
  const inTable = (message: string): string => `“${table.name}”: ${inGridTerms(message)}`;
  const finding = (cause: unknown, fields: Fields): Finding => ({
    persona: 'tester',
    severity: 'warning',
    key: fields.severity === 'error' ? null : `${fields.check}:${digest(`${table.id} ${String(cause)}`)}`,
    story: story.id,
    item: table.id,
    file: null,
    line: null,
    ...fields,
  });
  const analysed = decided !== null || leftOut.length === 0;
  const { missing, contradictions } = analysed
    ? compareWithScenarios(story, table)
    : { missing: [], contradictions: [] };
  const accepted = table.state === 'accepted';
  const repeats = table.hitPolicy === 'unique' ? overlaps.filter(({ conflict }) => !conflict) : [];
  return [
    ...problems.slice(0, MOST_OF_A_KIND).map(({ message }) =>
      finding('', {
        check: 'table-cell',
        severity: 'error',
        message: inTable(message),
        fix: 'Correct the cell in the table.',
      }),
    ),
    ...contradictions.map(({ scenario, line, certain, message }) =>
      finding(scenario.id, {
        check: 'example-contradicts-table',
        severity: certain && accepted ? 'error' : 'warning',
        message,
        fix: 'Change the scenario or the column, so that they agree.',
        item: scenario.id,
        line,
      }),
    ),
    ...neverFire.slice(0, MOST_OF_A_KIND).map(({ rule, message }) =>
      finding(idOf(rule), {
        check: 'rule-never-applies',
        message: inTable(message),
        fix: 'Delete the column, move it or change its cells.',
      }),
    ),
    ...repeats.slice(0, MOST_OF_A_KIND).map(({ rules, situation }) =>
      finding(rules.map(idOf), {
        check: 'rules-overlap',
        message: inTable(
          `${columnsInWords(rules)} both apply${situation && ` when ${situation}`}. They agree.`,
        ),
        fix: 'Narrow one of them, or let columns of this table overlap when they agree.',
      }),
    ),
    ...(accepted && missing.length > 0 ? [missing] : []).map((numbers) =>
      finding(numbers.map(idOf), {
        check: 'column-without-scenario',
        message: inTable(`${columnsInWords(numbers)} ${numbers.length === 1 ? 'has' : 'have'} no scenario.`),
        fix: 'Let the table write them, or add your own.',
      }),
    ),
    ...(split ? [split] : []).map((message) =>
      finding('', {
        check: 'table-too-large',
        persona: 'ba',
        message: inTable(message),
        fix: 'Give each part a story and a table of its own.',
      }),
    ),
  ];
}

export function tableFindings(story: Story): Finding[] {
  return notRejected(story.tables)
    .filter(standsAlone)
    .flatMap((table) => findingsIn(story, table));
}

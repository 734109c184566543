import { Failure } from '../contract/failure';
import { newId } from '../story/ids';
import { notRejected, type Stamp } from '../story/item';
import type { Closing } from '../story/question';
import type { Scenario, Story } from '../story/story';
import type { Rule, Table } from '../story/table';
import { analyseTable } from './analyse';
import type { Column } from './column';
import { standsAlone } from './column-merge';
import { isDecided, outcomeText } from './outcomes';
import { addScenarios } from './table-scenarios';

export interface Settlement {
  kind: Closing;
  /** One for each outcome of the table, or one text such as "retry; 3" or "Action: retry; Tries: 3". */
  outcomes?: string[];
  reason?: string;
}

export function findColumn(story: Story, id: string): { table: Table; column: Column } | undefined {
  for (const table of notRejected(story.tables).filter(standsAlone)) {
    const column = analyseTable(table).unspecified.find((candidate) => candidate.id === id);
    if (column) return { table, column };
  }
  return undefined;
}

function outcomeCells({ outcomes, rules }: Table, given: string[]): string[] {
  const names = outcomes.map(({ name }) => name);
  let cells = (given.length === 1 && names.length > 1 ? (given[0] ?? '').split(';') : given).map((cell) =>
    cell.trim(),
  );
  const labelOf = (cell: string): number =>
    names.findIndex((name) => cell.toLowerCase().startsWith(`${name.toLowerCase()}:`));
  if (names.length > 1 && cells.length > 0 && cells.every((cell) => labelOf(cell) >= 0)) {
    const labelled = cells;
    cells = names.map(
      (name, at) =>
        labelled
          .find((cell) => labelOf(cell) === at)
          ?.slice(name.length + 1)
          .trim() ?? '',
    );
  }
  if (cells.length !== names.length || !isDecided({ then: cells })) {
    const how =
      names.length > 1
        ? `Give ${names.length} outcomes, as in “${names.join('; ')}”.`
        : 'Say what should happen.';
    throw new Failure(
      'invalid-input',
      names.length === 0 ? 'This table has no outcome to decide. Add one first.' : how,
    );
  }
  // An outcome that the table knows keeps the table's spelling.
  return cells.map((cell, at) => {
    const same = (known: string): boolean => outcomeText(known).toLowerCase() === cell.toLowerCase();
    return rules.map(({ then }) => then[at] ?? '').find(same) ?? cell;
  });
}

/** What a settlement puts in a column. */
export function answerOf(
  table: Table,
  { kind, outcomes = [], reason = '' }: Settlement,
  stamp: Stamp,
): Pick<Rule, 'then' | 'closed' | 'origin'> {
  const why = reason.trim();
  if (kind !== 'answered' && !why)
    throw new Failure('invalid-input', 'Give a reason. It shows in the export.');
  return {
    then: kind === 'answered' ? outcomeCells(table, outcomes) : table.outcomes.map(() => ''),
    ...(kind !== 'answered' && { closed: { as: kind, reason: why } }),
    origin: { kind: 'answered', ...stamp, ...(kind === 'answered' && why && { why }) },
  };
}

/** Why nothing can be settled under this id. */
export function notAsked(story: Story, id: string): Failure {
  const { origin } = story.tables.flatMap(({ rules }) => rules).find((rule) => rule.id === id) ?? {};
  return origin?.kind === 'answered'
    ? new Failure('already-settled', `${origin.by} has settled that column already.`)
    : new Failure(
        'not-found',
        `This story has no unspecified column with the id ${id}. Its table may have changed.`,
      );
}

/** Closes an unspecified column with a new rule, and gives a decided one its scenario. Changes `story` in place. */
export function settleColumn(
  story: Story,
  id: string,
  settlement: Settlement,
  stamp: Stamp,
  scenarioState?: 'accepted' | 'proposed',
): { table: Table; rule: Rule; scenario?: Scenario } {
  const found = findColumn(story, id);
  if (!found) throw notAsked(story, id);
  const { table, column } = found;
  const rule: Rule = {
    id: table.rules.some((other) => other.id === id) ? newId() : id,
    when: [...column.cells],
    ...answerOf(table, settlement, stamp),
  };

  const at = (column.rule ?? table.rules.length + 1) - 1;
  const blank = table.rules[at];
  const isAllOfIt = analyseTable(table).unspecified.every(
    (other) => other.id === id || other.rule !== column.rule,
  );
  if (blank && isAllOfIt) table.rules[at] = Object.assign(rule, { id: blank.id });
  else table.rules.splice(at, 0, rule);
  // A scenario that a person took on for this column is shown as stale, and must not get a twin.
  const hasOne = notRejected(story.scenarios).some(
    ({ covers, follows }) => !follows && covers?.table === table.id && covers.rules.includes(rule.id),
  );
  const [scenario] = hasOne ? [] : addScenarios(story, table, [rule.id], stamp, scenarioState);
  return { table, rule, scenario };
}

import type { TableContent } from '../story/table';
import { isGeneral, type Names } from './names';
import { isAccepted, type StoryTable } from './story-table';

const hasSteps = ({ action, conditions, outcomes }: TableContent): boolean =>
  Boolean(action) || [...conditions, ...outcomes].some(({ step }) => step);

/** A table that came without steps takes those of one that decides the same outcome, so that both run on the same step code. */
export function withBorrowedSteps<T extends TableContent>(
  found: { table: T; notes: string[] },
  others: StoryTable[],
  names: Names,
): typeof found {
  const { table, notes } = found;
  const twinIn = <Row extends { name: string }>(rows: Row[], name: string): Row | undefined =>
    rows.find((row) => names.keyOf(row.name) === names.keyOf(name));
  const canLend = (other: TableContent): boolean =>
    hasSteps(other) && table.outcomes.some(({ name }) => !isGeneral(name) && twinIn(other.outcomes, name));
  const source = others.find((other) => isAccepted(other) && canLend(other.table));
  if (!source || hasSteps(table)) return found;
  const lender = source.table;
  const conditions = table.conditions.map((own) => {
    const twin = twinIn(lender.conditions, own.name);
    // The step of a yes-or-no condition has two phrases in place of a value.
    const fits = (twin?.type === 'boolean') === (own.type === 'boolean');
    return { ...own, step: fits ? twin?.step : undefined };
  });
  const outcomes = table.outcomes.map((own) => ({ ...own, step: twinIn(lender.outcomes, own.name)?.step }));
  return {
    table: { ...table, action: lender.action, conditions, outcomes },
    notes: [
      ...notes,
      `“${table.name}” takes its steps from the table “${lender.name}” in “${source.title}”.`,
    ],
  };
}

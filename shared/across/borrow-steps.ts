import type { TableContent } from '../story/table';
import { isGeneral, type Names } from './names';

/** A table that came without steps takes those of one that decides the same outcome, so that both run on the same step code. */
export function withBorrowedSteps<T extends TableContent>(table: T, others: TableContent[], names: Names): T {
  const twinIn = <Row extends { name: string }>(rows: Row[], name: string): Row | undefined =>
    rows.find((row) => names.keyOf(row.name) === names.keyOf(name));
  const isWorded = ({ action, conditions, outcomes }: TableContent): boolean =>
    Boolean(action) || [...conditions, ...outcomes].some(({ step }) => step);
  const lender = others.find(
    (other) =>
      isWorded(other) && table.outcomes.some(({ name }) => !isGeneral(name) && twinIn(other.outcomes, name)),
  );
  if (!lender || isWorded(table)) return table;
  return {
    ...table,
    action: lender.action,
    conditions: table.conditions.map((own) => {
      const twin = twinIn(lender.conditions, own.name);
      // The step of a yes-or-no condition has two phrases in place of a value.
      const fits = (twin?.type === 'boolean') === (own.type === 'boolean');
      return { ...own, step: fits ? twin?.step : undefined };
    }),
    outcomes: table.outcomes.map((own) => ({ ...own, step: twinIn(lender.outcomes, own.name)?.step })),
  };
}

import type { Table } from '../story/table';
import { describeColumn } from '../tables/describe-column';

/** A table as a persona is shown it: all that it needs to add rules in the same words. */
export function describeTable(table: Table): object {
  return {
    name: table.name,
    addsTo: table.addsTo,
    conditions: table.conditions.map(({ name, type, domain, step }) => ({
      name,
      type,
      possible: domain,
      step,
    })),
    action: table.action,
    decides: table.outcomes.map(({ name, step }) => ({ name, step })),
    columns: table.rules.map((rule) => ({ says: describeColumn(table, rule), claim: rule.claim })),
  };
}

import { notRejected } from '../story/item';
import type { Rule, Table } from '../story/table';
import { nameKey, standsAlone } from '../tables/column-merge';
import { outcomeKey } from '../tables/outcomes';
import { plainly } from '../text/plain-text';
import type { Intake } from './intake';
import type { Review } from './review';

type Offered = Review['tables'][number]['table'];

const namesOf = (rows: { name: string }[]): string[] => rows.map(({ name }) => nameKey(name));
const headingsOf = ({ conditions, outcomes }: Offered): string[] => namesOf([...conditions, ...outcomes]);
const caseOf = ({ when }: Rule): string =>
  when.map((cell) => cell.replace(/\s/g, '').toLowerCase()).join('|');

/** What a correction does not say of a condition or an outcome stays as it was: its possible values and its step. */
function withRowsOf(target: Table, table: Offered): Offered {
  const twinIn = <Row extends { name: string }>(rows: Row[], row: Row): Row | undefined =>
    rows.find(({ name }) => nameKey(name) === nameKey(row.name));
  const isNumber = (type: string): boolean => type === 'integer' || type === 'decimal';
  return {
    ...table,
    action: table.action ?? target.action,
    conditions: table.conditions.map((one) => {
      const old = twinIn(target.conditions, one);
      const isAlike = old && (old.type === one.type || (isNumber(old.type) && isNumber(one.type)));
      return { ...one, domain: one.domain ?? (isAlike ? old.domain : undefined), step: old?.step };
    }),
    outcomes: table.outcomes.map((one) => twinIn(target.outcomes, one) ?? one),
  };
}

/** A correction keeps the ids of the columns that it has too, and what a person decided. */
function corrected(target: Table, offered: Offered): Offered {
  const table = withRowsOf(target, offered);
  if (headingsOf(target).join('|') !== headingsOf(table).join('|')) return structuredClone(table);
  const earlier = new Map(target.rules.map((rule) => [caseOf(rule), rule]));
  const rules = table.rules.map((rule): Rule => {
    const old = earlier.get(caseOf(rule));
    earlier.delete(caseOf(rule));
    const isSame = old?.then.every((cell, at) => outcomeKey(cell) === outcomeKey(rule.then[at]));
    return old && isSame ? old : { ...rule, id: old?.id ?? rule.id, claim: old?.claim };
  });
  return structuredClone({
    ...table,
    ofClaims: target.ofClaims,
    replaces: target.replaces,
    hitPolicy: target.hitPolicy,
    rules: [...rules, ...[...earlier.values()].filter(({ origin, closed }) => origin ?? closed)],
  });
}

export function takeTables(intake: Intake, review: Review): void {
  const sorted = (table: Offered): string => headingsOf(table).sort().join('|');
  for (const { table, ...offered } of review.tables) {
    // Only code reads a table out of a draft, so the part that it read settles it.
    const source = intake.sourced('tables', offered, '');
    const tables = offered.read ? [] : notRejected(intake.story.tables).filter(standsAlone);
    const target =
      tables.find(({ id }) => id === offered.revises) ??
      tables.find((other) => sorted(other) === sorted(table)) ??
      tables.find((other) => plainly(other.name) === plainly(table.name) && !intake.added.includes(other));
    if (target) intake.revise('tables', target, { ...corrected(target, table), ...source });
    else intake.add('tables', { ...structuredClone(table), ...source });
  }
}

import type { Rule, TableContent } from '../story/table';
import { describeClosed, isDecided, NOT_SPECIFIED, outcomeText } from './outcomes';
import { isAny } from './read-cell';

/** Such as “Failure: transient, Idempotent: No”. */
export function describeCase({ conditions }: TableContent, { when }: Pick<Rule, 'when'>): string {
  const cells = conditions.flatMap(({ name }, at) => (isAny(when[at] ?? '') ? [] : `${name}: ${when[at]}`));
  return cells.join(', ') || 'Any case';
}

/** Such as “Fee: 5”, or why there is no outcome. */
export function describeResult({ outcomes }: TableContent, rule: Pick<Rule, 'then' | 'closed'>): string {
  if (rule.closed) return describeClosed(rule.closed);
  if (!isDecided(rule)) return NOT_SPECIFIED;
  const cells = outcomes.flatMap(({ name }, at) => {
    const value = outcomeText(rule.then[at]);
    return value ? `${name}: ${value}` : [];
  });
  return cells.join(', ');
}

export function describeColumn(table: TableContent, rule: Rule): string {
  return `${describeCase(table, rule)} → ${describeResult(table, rule)}`;
}

import type { Rule, TableContent } from '../story/table';
import { buildAxis } from './axis';
import { describeAtoms } from './describe-atoms';
import { readBoolean } from './literals';
import { isDecided, outcomeText } from './outcomes';

const ANSWER = /^(y|n|yes|no|true|false|)$/i;

/**
 * The table for a reader. Cells from a file and cells decided later are spelled differently, as `false` and No, or
 * `"gold"` and gold; here they are all as a person writes them, and mean the same.
 */
export function inOneStyle<Content extends TableContent>(table: Content): Content {
  const conditions = table.conditions.map((condition, at) => {
    const axis = buildAxis(
      condition,
      table.rules.map(({ when }) => when[at] ?? ''),
    );
    return (cell: string): string => {
      const { atoms = [], fault, otherwise } = axis.readings.get(cell) ?? {};
      // Without a list of values, only the cell itself says that the value it excludes exists.
      const namesMore = condition.type === 'enum' && !condition.domain && /^not/.test(cell);
      const isFeel = cell.includes('"') && !namesMore;
      if (fault || otherwise || atoms.length === 0 || !(isFeel || condition.type === 'boolean')) return cell;
      const plain = describeAtoms(axis, atoms);
      return plain.key || condition.type === 'boolean' ? plain.cell : cell;
    };
  });
  const decided = table.rules.filter(isDecided);
  const outcomes = table.outcomes.map(({ values = [] }, at) =>
    [...values, ...decided.map(({ then }) => outcomeText(then[at]))].every((text) => ANSWER.test(text)),
  );
  const answer = (cell: string, at: number): string => {
    const value = outcomes[at] ? readBoolean(outcomeText(cell)) : undefined;
    return value === undefined ? cell : value ? 'Yes' : 'No';
  };
  return {
    ...table,
    outcomes: table.outcomes.map((outcome, at) => ({
      ...outcome,
      values: outcome.values?.map((value) => answer(value, at)),
    })),
    rules: table.rules.map((rule): Rule => ({
      ...rule,
      when: rule.when.map((cell, at) => conditions[at]?.(cell) ?? cell),
      then: rule.then.map(answer),
    })),
  };
}

import { newId } from '../story/ids';
import type { Condition, TableContent } from '../story/table';
import { buildAxis } from './axis';
import { ANY_CELL, describeAtoms } from './describe-atoms';

const MOST_TO_START_WITH = 16;

/** A table with an open column for each combination of its listed values, as far as those stay few. */
export function newTable(name: string, conditions: Condition[], outcome: string): TableContent {
  let combinations: string[][] = [[]];
  for (const condition of conditions) {
    const axis = buildAxis(condition, []);
    const fits = axis.kind === 'named' && combinations.length * axis.size <= MOST_TO_START_WITH;
    const cells = fits
      ? Array.from({ length: axis.size }, (_, at) => describeAtoms(axis, [at, at + 1]).cell)
      : [ANY_CELL];
    combinations = combinations.flatMap((when) => cells.map((cell) => [...when, cell]));
  }
  const rules = combinations.map((when) => ({ id: newId(), when, then: [''] }));
  return { name, hitPolicy: 'unique', conditions, outcomes: [{ name: outcome }], rules };
}

import { z } from 'zod';
import { Failure } from '../contract/failure';
import { conditionSchema, type Condition, type Table } from '../story/table';
import { common } from '../tables/atoms';
import { buildAxis } from '../tables/axis';
import { placeOfCondition, withColumns } from '../tables/column-merge';
import { ANY_CELL, describeAtoms } from '../tables/describe-atoms';
import { isAny, isOtherwise } from '../tables/read-cell';
import { defaultConditionStep, isWorded } from '../tables/wording';

/** “It depends”: on which condition, and what holds for some of its values. */
export const dependsSchema = z.object({
  condition: conditionSchema.extend({ name: z.string().trim().min(1, 'say what it depends on') }),
  /** `when` is written like a cell. A case without an outcome is asked next. */
  cases: z.array(z.object({ when: z.string(), outcome: z.string().optional() })).max(24),
});
export type Depends = z.infer<typeof dependsSchema>;

const MOST_LISTED = 12;

/** One case for each value of a short list. Other conditions have none until a person names a threshold. */
export function casesOfCondition(condition: Condition): string[] {
  const axis = buildAxis(condition, []);
  if (axis.kind !== 'named' || axis.open || axis.size > MOST_LISTED) return [];
  return axis.values.map((_, at) => describeAtoms(axis, [at, at + 1]).cell);
}

/** Gives the table the condition, unless it has it, and cuts the cases in `cells` by it. */
export function splitCases(
  table: Table,
  cells: string[],
  { condition, cases }: Depends,
): { when: string[]; outcome?: string }[] {
  // Scenarios stay accepted only while every step has its words.
  const step = condition.step ?? (isWorded(table) ? defaultConditionStep(condition) : undefined);
  Object.assign(table, withColumns(table, { conditions: [{ ...condition, step }], rules: [] }));
  const at = placeOfCondition(table, condition.name);
  const known = table.conditions[at] ?? condition;
  const given = cases.filter(({ when }) => when.trim());
  const wanted =
    given.length > 0 ? given : casesOfCondition(known).map((when) => ({ when, outcome: undefined }));
  const own = cells[at] ?? ANY_CELL;
  const axis = buildAxis(known, [
    ...table.rules.map(({ when }) => when[at] ?? ''),
    own,
    ...wanted.map(({ when }) => when),
  ]);
  const refuse = (fault: string): never => {
    throw new Failure('invalid-input', `${known.name}: ${fault}`);
  };
  if (axis.domainFault) refuse(`“${known.domain}” ${axis.domainFault}`);
  if (wanted.length === 0) refuse('name at least one case, such as “under 100”.');
  return wanted.flatMap(({ when, outcome }) => {
    const { atoms = [], fault } = axis.readings.get(when) ?? {};
    if (fault) refuse(`“${when}” ${fault}`);
    if (isAny(when) || isOtherwise(when)) refuse(`“${when}” names no particular values.`);
    const inside = common(atoms, axis.readings.get(own)?.atoms ?? []);
    if (inside.length === 0)
      return outcome?.trim() ? refuse(`“${when}” lies outside the case that is asked about.`) : [];
    const cell = isAny(own) ? when.trim() : describeAtoms(axis, inside).cell;
    const split = table.conditions.map((_, place) => (place === at ? cell : (cells[place] ?? ANY_CELL)));
    return { when: split, outcome: outcome?.trim() || undefined };
  });
}

import { newId } from '../story/ids';
import type { Story } from '../story/story';
import type { Condition, Table, TableContent } from '../story/table';
import { analyseTable } from '../tables/analyse';
import { buildAxis } from '../tables/axis';
import { meet } from '../tables/boxes';
import { nameKey, placeOfCondition, withColumns } from '../tables/column-merge';
import { compile } from '../tables/compile';
import { ANY_CELL } from '../tables/describe-atoms';
import { listedValues } from '../tables/infer-condition';
import { printValue } from '../tables/read-cell';
import type { RestatedCondition, RestatedRule } from './restated-rule';

const firstOf = (texts: string[]): string | undefined => texts.map((text) => text.trim()).find(Boolean);

/** One condition, from all that the rules say of it. */
function conditionOf(first: RestatedCondition, all: RestatedCondition[]): Condition {
  const name = first.condition.trim();
  const isAmount = first.type === 'integer' && all.some(({ type }) => type === 'decimal');
  const condition = {
    name,
    type: isAmount ? 'decimal' : first.type,
    step: firstOf(all.map(({ step }) => step)),
  } as const;
  const possible = all.flatMap((one) => one.possible).filter((value) => value.trim());
  const cells = all.map(({ is }) => is);
  if (condition.type === 'enum')
    return {
      ...condition,
      domain: listedValues(name, [...possible.map((value) => printValue(value.trim())), ...cells]),
    };
  // A range that rules out what a claim names would hide that claim, and single values would hide every gap.
  const axis = buildAxis({ ...condition, domain: possible[0] }, cells);
  const fits =
    axis.kind === 'ordered' &&
    !axis.domainFault &&
    all.every((one) => one.possible.length <= 1) &&
    [...axis.readings.values()].every(({ atoms, fault }) => !fault && atoms.length > 0);
  return fits && possible[0] ? { ...condition, domain: possible[0] } : condition;
}

/** Two entries for one condition are the two ends of a range. */
const cellFor = ({ when }: RestatedRule, name: string): string =>
  when
    .filter(({ condition }) => nameKey(condition) === nameKey(name))
    .map(({ is }) => is.trim())
    .join(' and ') || ANY_CELL;

/** The rules about one decision as a table. Each names its claim by id. */
export function tableOfRules(rules: RestatedRule[]): TableContent {
  const named = rules.flatMap(({ when }) => when).filter(({ condition }) => nameKey(condition));
  const conditions = named.flatMap((one) => {
    const all = named.filter(({ condition }) => nameKey(condition) === nameKey(one.condition));
    return all[0] === one ? conditionOf(one, all) : [];
  });
  const name = rules[0]?.decides.trim() ?? '';
  const columns = new Map(
    rules.map((rule) => {
      const when = conditions.map((condition) => cellFor(rule, condition.name));
      const column = { when, then: [rule.outcome.trim()], claim: rule.claim };
      return [JSON.stringify(column), { id: newId(), ...column }];
    }),
  );
  return {
    name,
    hitPolicy: 'any',
    conditions,
    outcomes: [{ name, step: firstOf(rules.map(({ step }) => step)) }],
    rules: [...columns.values()],
    action: firstOf(rules.map(({ action }) => action)),
    ofClaims: true,
  };
}

/** The story's tables about this decision, rejected ones too. A correction of a table is none of them. */
export function tablesDeciding({ tables }: Story, decision: string): Table[] {
  return tables.filter(
    ({ outcomes, revises }) =>
      !revises && outcomes.length === 1 && nameKey(outcomes[0]?.name ?? '') === nameKey(decision),
  );
}

/** A list of one value would hide that there are others. */
export function withOpenLists(table: TableContent): TableContent {
  const conditions = table.conditions.map((condition): Condition => {
    const isLone = condition.type === 'enum' && buildAxis(condition, []).size < 2;
    return isLone ? { ...condition, type: 'text', domain: undefined } : condition;
  });
  return { ...table, conditions };
}

/** One condition with nothing missing reads better as its claims. */
export function isWorthATable(table: TableContent): boolean {
  if (table.conditions.length !== 1) return table.conditions.length > 1;
  const { unspecified, overlaps, complete } = analyseTable(table);
  return !complete || unspecified.length > 0 || overlaps.some(({ conflict }) => conflict);
}

/** Whether a gap or a conflict of the table lies in this case. Never where the case has a condition that it lacks. */
export function asksAbout(table: TableContent, asked: RestatedRule): boolean {
  if (asked.when.some(({ condition }) => placeOfCondition(table, condition) < 0)) return false;
  const { unspecified, overlaps } = analyseTable(table);
  const open = [...unspecified, ...overlaps.filter(({ conflict }) => conflict)];
  const cases = [table.conditions.map(({ name }) => cellFor(asked, name)), ...open.map(({ cells }) => cells)];
  const rules = cases.map((when) => ({ id: '', when, then: [] }));
  const all = compile(withColumns(table, { conditions: table.conditions, rules })).rules;
  const [own, ...others] = all.slice(table.rules.length);
  return own !== undefined && own.state !== 'unreadable' && others.some(({ box }) => meet(own.box, box));
}

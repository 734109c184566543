import type { Condition, Rule, Table, TableContent } from '../story/table';
import { wordsIn } from '../text/quotable-text';
import { ANY_CELL } from './describe-atoms';
import { listedValues } from './infer-condition';

/** Equal for names that differ only in case or punctuation. */
export const nameKey = (name: string): string => wordsIn(name).join(' ');

/** It is a table of its own, and no proposal to extend or correct another. */
export const standsAlone = ({ addsTo, revises }: Table): boolean => !addsTo && !revises;

export function placeOfCondition({ conditions }: Pick<TableContent, 'conditions'>, name: string): number {
  return conditions.findIndex((condition) => nameKey(condition.name) === nameKey(name));
}

/** What was settled first stands, but a list takes on new values, and a count becomes an amount. */
function joined(known: Condition, other: Condition): Condition {
  const step = known.step ?? other.step;
  if (known.type === 'enum' && other.type === 'enum') {
    const count = (domain = ''): number => listedValues(known.name, [domain])?.length ?? 0;
    const domain = listedValues(known.name, [known.domain ?? '', other.domain ?? '']);
    return { ...known, step, domain: count(domain) > count(known.domain) ? domain : known.domain };
  }
  return {
    ...known,
    step,
    type: known.type === 'integer' && other.type === 'decimal' ? 'decimal' : known.type,
  };
}

/** `table` with the columns of `more` after its own. Conditions are matched by name, and any other is added. */
export function withColumns<Whole extends TableContent>(
  table: Whole,
  more: Pick<TableContent, 'conditions' | 'rules'>,
): Whole {
  const conditions = [...table.conditions];
  const places = more.conditions.map((condition) => {
    const at = placeOfCondition({ conditions }, condition.name);
    const known = conditions[at];
    if (!known) return conditions.push(condition) - 1;
    conditions[at] = joined(known, condition);
    return at;
  });
  const widened = (rule: Rule, from: (at: number) => number): Rule => ({
    ...rule,
    when: conditions.map((_, at) => rule.when[from(at)] ?? ANY_CELL),
  });
  const rules = [
    ...table.rules.map((rule) => widened(rule, (at) => at)),
    ...more.rules.map((rule) => widened(rule, (at) => places.indexOf(at))),
  ];
  return { ...table, conditions, rules };
}

/** `table` with the columns of `addition`, which take the place of any that restated the same claims. */
export function withAddition(table: Table, addition: Table): Table {
  const restated = new Set(addition.rules.flatMap(({ claim }) => claim ?? []));
  const isKept = (claim: string | undefined): boolean => !restated.has(claim ?? '');
  const replaces = [...new Set([...(table.replaces ?? []), ...(addition.replaces ?? [])])];
  return {
    ...withColumns({ ...table, rules: table.rules.filter(({ claim }) => isKept(claim)) }, addition),
    basis: [...(table.basis ?? []).filter(({ id }) => isKept(id)), ...(addition.basis ?? [])],
    ofClaims: true,
    replaces: replaces.length > 0 ? replaces : undefined,
  };
}

import { newId } from '../story/ids';
import type { Rule, Table, TableContent } from '../story/table';
import { ANY_CELL } from '../tables/describe-atoms';
import { readMarkdownTables } from '../tables/read-markdown';
import { plainly } from '../text/plain-text';

const cellsKey = (cells: string[]): string => cells.map(plainly).join('\n');

/**
 * A table after the draft's version of it changed from `was` to `now`. Names, step wording and the columns that a
 * person decided stay, unless the draft changed that very column. Undefined where those would no longer fit.
 */
export function updatedTable(table: Table, was: string, now: TableContent): Partial<Table> | undefined {
  const old = readMarkdownTables(was)[0]?.table;
  const names = ({ conditions, outcomes }: TableContent): string =>
    [conditions, outcomes].map((rows) => cellsKey(rows.map(({ name }) => name))).join('\n\n');
  if (!old || names(old) !== names(now)) {
    const rules = now.rules.map((rule) => ({ ...rule, id: newId() }));
    return table.follows ? { conditions: now.conditions, outcomes: now.outcomes, rules } : undefined;
  }
  if (table.conditions.length !== now.conditions.length || table.outcomes.length !== now.outcomes.length)
    return undefined;

  const byCase = (rules: Rule[]): Map<string, Rule> =>
    new Map(rules.map((rule) => [cellsKey(rule.when.map((cell) => cell || ANY_CELL)), rule]));
  const [before, after, own] = [byCase(old.rules), byCase(now.rules), byCase(table.rules)];
  const dropped = [...own].flatMap(([key, rule]) => (before.has(key) && !after.has(key) ? rule : []));
  const stated = [...after].flatMap(([key, rule]): Rule | [] => {
    const [earlier, mine] = [before.get(key), own.get(key)];
    // What the draft left alone stays as the table has it, also if that is deleted.
    if (earlier && cellsKey(earlier.then) === cellsKey(rule.then)) return mine ?? [];
    // A row whose conditions were edited keeps its id, so that its scenario can follow.
    return { ...rule, id: (mine ?? dropped.shift())?.id ?? newId() };
  });
  const added = [...own].flatMap(([key, rule]) => (before.has(key) || after.has(key) ? [] : rule));
  const conditions = table.conditions.map((condition, at) => {
    const [earlier, read] = [old.conditions[at], now.conditions[at]];
    const isReread = read && (earlier?.type !== read.type || earlier.domain !== read.domain);
    return isReread ? { ...condition, type: read.type, domain: read.domain } : condition;
  });
  return { conditions, rules: [...stated, ...added] };
}

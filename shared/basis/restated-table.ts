import type { Rule, Table } from '../story/table';
import { isOtherwise } from '../tables/read-cell';
import { carryOver } from './carry-over';
import type { Change } from './changes';

const BETWEEN = ' ␟ ';

/** Takes columns out so that their cases are open again, which they would not be under an “otherwise”. */
export function withoutColumns(rules: Rule[], gone: Rule[]): Rule[] {
  const kept = rules.filter((rule) => !gone.includes(rule));
  if (!kept.some(({ when }) => when.some(isOtherwise))) return kept;
  return rules.map((rule) =>
    gone.includes(rule) ? { id: rule.id, when: rule.when, then: rule.then.map(() => '') } : rule,
  );
}

function following(rules: Rule[], { was, now }: Change): Rule[] {
  const own = rules.filter(({ claim }) => claim === was.id);
  const before = own.flatMap(({ when, then }) => [...when, ...then]);
  const cells = now && carryOver(before.join(BETWEEN), was.text, now.text)?.split(BETWEEN);
  if (cells?.length !== before.length) return withoutColumns(rules, own);
  return rules.map((rule) =>
    own.includes(rule)
      ? { ...rule, when: cells.splice(0, rule.when.length), then: cells.splice(0, rule.then.length) }
      : rule,
  );
}

/** A table's columns after their claims changed: the same edit where that is plain, or else without them. */
export function restatedColumns({ rules }: Pick<Table, 'rules'>, changes: Change[]): Rule[] {
  return changes.filter(({ was }) => was.on === 'claim').reduce(following, rules);
}

import type { Wording } from './approval';
import { differenceOf, isEmpty } from './difference';
import { STATEMENT_LISTS } from './wording';

function knownIn<T extends { id: string }>(before: { id: string }[] = [], after: T[] = []): T[] {
  const ids = new Set(before.map(({ id }) => id));
  return after.filter(({ id }) => ids.has(id));
}

/** Whether all that was approved still holds as it is, so that an amendment corrects nothing. */
export function onlyAdds(before: Wording, after: Wording): boolean {
  const claims = knownIn(before.claims, after.claims);
  const rest: Wording = {
    ...after,
    ...Object.fromEntries(STATEMENT_LISTS.map((list) => [list, knownIn(before[list], after[list])])),
    scenarios: knownIn(before.scenarios, after.scenarios),
    tables: knownIn(before.tables, after.tables).map((table) => ({
      ...table,
      rules: knownIn(before.tables.find(({ id }) => id === table.id)?.rules, table.rules),
    })),
    decisions: knownIn(before.decisions, after.decisions),
    // What was put off was no expectation.
    deferred: before.deferred,
    tags: after.tags.filter((tag) => before.tags.includes(tag)),
    frame: {
      ...after.frame,
      rules: after.frame.rules.filter(({ claim }) => claims.some(({ id }) => id === claim)),
    },
  };
  return isEmpty(differenceOf(before, rest));
}

import type { Table } from '../story/table';
import { describeColumn } from './describe-column';

/** The columns, in words, that a corrected table takes out and puts in. */
export function tableChanges(before: Table, after: Table): { removed: string[]; added: string[] } {
  const only = (one: Table, other: Table): string[] => {
    const others = new Set(other.rules.map((rule) => describeColumn(other, rule)));
    return one.rules.map((rule) => describeColumn(one, rule)).filter((words) => !others.has(words));
  };
  return { removed: only(before, after), added: only(after, before) };
}

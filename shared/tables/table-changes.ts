import type { Table } from '../story/table';
import { describeColumn } from './describe-column';

/** The columns, in words, that a correction or an update takes out of a table and puts in. */
export interface TableChanges {
  removed: string[];
  added: string[];
}

export function tableChanges(before: Table, after: Table): TableChanges {
  const only = (one: Table, other: Table): string[] => {
    const others = new Set(other.rules.map((rule) => describeColumn(other, rule)));
    return one.rules.map((rule) => describeColumn(one, rule)).filter((words) => !others.has(words));
  };
  return { removed: only(before, after), added: only(after, before) };
}

export function changeLines(changes: TableChanges | undefined): string[] {
  const { removed = [], added = [] } = changes ?? {};
  return [...removed.map((column) => `- ${column}`), ...added.map((column) => `+ ${column}`)];
}

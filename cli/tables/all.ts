import { printDecisions } from '../../shared/across/print';
import { describeFailure, Failure } from '../../shared/contract/failure';
import { analyseTable } from '../../shared/tables/analyse';
import { call, note, type Report } from '../host/action';
import { tableJson } from './report';
import type { TableFlags } from './run';

/** Every story's tables, and where stories contradict each other. */
export async function allTables(
  source: string | undefined,
  flags: TableFlags & { json?: boolean },
): Promise<Report> {
  const { all, name, json, format, ...others } = flags;
  if (source !== undefined || format !== 'text' || Object.keys(others).length > 0)
    throw new Failure('usage', '--all takes no file or story, and no option but --name and --json.');
  const found = await call('across.decisions', { decision: name, withTables: json ?? false });
  const { decisions, newValues, unreadable } = found;
  for (const failure of unreadable) note(`amigos: ${describeFailure(failure)}`);
  const conflicts = decisions.flatMap(({ contradictions }) => contradictions);
  const leftOut = decisions.flatMap((decision) => decision.leftOut);
  return {
    status: conflicts.length > 0 ? 1 : unreadable.length + leftOut.length > 0 ? 2 : 0,
    get text() {
      return printDecisions(found);
    },
    get json() {
      const tables = new Map(
        decisions
          .flatMap((one) => one.tables)
          .map((one) => [`${one.story} ${one.table} ${one.standing}`, one]),
      );
      return {
        tables: [...tables.values()].flatMap(({ story, table: id, standing, content: table }) =>
          table
            ? {
                story,
                id,
                standing,
                ...(tableJson({ table, notes: [], analysis: analyseTable(table) }) as object),
              }
            : [],
        ),
        conflicts: conflicts.map((one) => ({ stories: one.parties.map(({ story }) => story), ...one })),
        decisions: decisions.map(({ key, name: outcome, conditions, tables: own, precedences }) => ({
          ...{ key, name: outcome, conditions, precedences },
          stories: [...new Set(own.map(({ story }) => story))],
        })),
        overruled: decisions.flatMap(({ overruled }) => overruled),
        ...{ newValues, leftOut, unreadable },
      };
    },
  };
}

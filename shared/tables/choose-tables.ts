import { Failure } from '../contract/failure';
import type { PreviewedTable, TablePick } from './table-files';

/** The tables that a person picked or named, or else all that are not in doubt. The notes say what was left out. */
export function chooseTables<Found extends PreviewedTable>(
  all: Found[],
  { name, picks }: { name?: string; picks?: TablePick[] },
): Found[] {
  if (picks)
    return picks.map((pick) => {
      const found = all[pick.at];
      if (!found) throw new Failure('not-found', `The file has no table number ${pick.at + 1}.`);
      return { ...found, table: { ...found.table, name: pick.name } };
    });
  if (name) {
    const named = all.filter(({ table }) => table.name.toLowerCase() === name.toLowerCase());
    if (named.length > 0) return named;
    const names = all.map(({ table }) => `“${table.name}”`).join(', ');
    throw new Failure('not-found', `No table is named “${name}”. There are: ${names || 'none'}.`);
  }
  const [first, ...rest] = all.filter(({ doubt }) => !doubt);
  if (!first) return all;
  const leftOut = all.flatMap(({ table, doubt }) =>
    doubt ? `“${table.name}” was left out. ${doubt} To take it all the same, choose it with --name.` : [],
  );
  return [{ ...first, notes: [...first.notes, ...leftOut] }, ...rest];
}

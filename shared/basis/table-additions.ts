import type { Table } from '../story/table';
import { withColumns } from '../tables/column-merge';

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

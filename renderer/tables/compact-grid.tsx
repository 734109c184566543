import type { ReactNode } from 'react';
import type { TableContent } from '../../shared/story/table';
import { CellContent, ColumnHeading, rowClass, RowHeading } from './grid-cell';
import { columnName, gridRows, type GridColumn } from './grid-model';

/** At most `most` columns, and those that need attention before any other. */
function chosen(columns: GridColumn[], most: number): GridColumn[] {
  const urgent = columns.filter(({ look }) => look === 'open' || look === 'conflict');
  const rest = columns.filter(({ look }) => look !== 'open' && look !== 'conflict');
  const first = urgent.slice(0, Math.max(most - rest.length, Math.ceil(most / 2)));
  const kept = new Set([...first, ...rest].slice(0, most));
  return columns.filter((column) => kept.has(column));
}

// The unspecified columns come last, and must not start out of sight.
const scrollToEnd = (grid: HTMLElement | null): void => grid?.scrollTo({ left: grid.scrollWidth });

/** A table to read. */
export function CompactGrid({
  table,
  columns,
  most,
}: {
  table: TableContent;
  columns: GridColumn[];
  most: number;
}): ReactNode {
  const shown = chosen(columns, most);
  return (
    <>
      <div ref={scrollToEnd} className="grid compact" role="table" aria-label={table.name} tabIndex={0}>
        <div role="rowgroup">
          <div role="row" className="grid-row head">
            <div role="columnheader" className="grid-heading">
              <span className="visually-hidden">Conditions and outcomes</span>
            </div>
            {shown.map((column) => (
              <div
                key={column.id}
                role="columnheader"
                aria-label={columnName(column)}
                className={`grid-cell ${column.look}`}
              >
                <ColumnHeading column={column} />
              </div>
            ))}
          </div>
          {gridRows(table).map((row, down) => (
            <div key={down} role="row" className={rowClass(row)}>
              <div role="rowheader" className="grid-heading">
                <RowHeading row={row} />
              </div>
              {shown.map((column) => (
                <div
                  key={column.id}
                  role="cell"
                  className={`grid-cell ${column.look}${column.faults.has(down) ? ' faulty' : ''}`}
                >
                  <CellContent column={column} row={row} />
                </div>
              ))}
            </div>
          ))}
        </div>
      </div>
      {shown.length < columns.length && (
        <p className="muted small">
          {shown.length} of {columns.length.toLocaleString('en')} columns
        </p>
      )}
    </>
  );
}

import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { CellContent, ColumnHeading, rowClass, RowHeading } from './grid-cell';
import { columnName, type GridColumn, type GridRow } from './grid-model';
import { useGridEditing, type GridProps } from './use-grid-editing';

// The same as in grid.css.
const COLUMN_WIDTH = 136;
const HEADING_WIDTH = 200;
const MOST_WITH_WRAPPING = 30;

/** Rules as columns. Only those in view are drawn, and the grid as a whole holds the focus. */
export function TableGrid(props: GridProps & { asked?: string }): ReactNode {
  const { editor, rows, columns, cursor, onCursor, onOpenRow, asked } = props;
  const id = useId();
  const grid = useRef<HTMLDivElement>(null);
  const { typed, setTyped, begin, commit, onKeyDown, onFieldKeyDown } = useGridEditing(props, grid);
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => grid.current,
    estimateSize: () => COLUMN_WIDTH,
    paddingStart: HEADING_WIDTH,
    scrollPaddingStart: HEADING_WIDTH,
    overscan: 4,
  });
  useEffect(() => {
    if (cursor.column >= 0) virtualizer.scrollToIndex(cursor.column);
  }, [virtualizer, cursor.column, cursor.row]);

  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const drawn = columns.slice(first, first + items.length);
  const isDrawn = cursor.column < 0 || (cursor.column >= first && cursor.column < first + drawn.length);
  const wiring = (row: number, column: number, className: string): object => {
    const current = row === cursor.row && column === cursor.column;
    return {
      id: current ? id : undefined,
      className: `${className}${current ? ' current' : ''}`,
      'aria-colindex': column + 2,
      'aria-selected': current,
      onMouseDown: () => {
        if (current) return;
        commit();
        onCursor({ row, column });
      },
    };
  };
  const looks = (column: GridColumn, at: number): string =>
    `grid-cell ${column.look}${at === cursor.column ? ' chosen' : ''}${column.open && column.open.id === asked ? ' asked' : ''}`;
  const gap = <div role="presentation" className="grid-gap" style={{ width: first * COLUMN_WIDTH }} />;

  const cell = (row: GridRow, down: number, column: GridColumn, across: number): ReactNode => {
    const fault = column.faults.get(down);
    const typing = typed && down === cursor.row && across === cursor.column;
    return (
      <div
        key={column.id}
        role="gridcell"
        {...wiring(down, across, `${looks(column, across)}${fault ? ' faulty' : ''}`)}
        aria-invalid={fault ? true : undefined}
        title={fault}
        onDoubleClick={() => !typed && begin()}
      >
        <CellContent column={column} row={row} />
        {typing && (
          <input
            autoFocus
            aria-label={`${row.name}, ${columnName(column)}`}
            value={typed.text}
            spellCheck={false}
            onFocus={({ target }) => typed.selected && target.select()}
            onChange={({ target }) => setTyped({ text: target.value })}
            onKeyDown={onFieldKeyDown}
            onBlur={() => commit()}
          />
        )}
      </div>
    );
  };

  return (
    <div
      ref={grid}
      role="grid"
      tabIndex={0}
      className={`grid editable${columns.length > MOST_WITH_WRAPPING ? ' long' : ''}`}
      aria-label={editor.table.name}
      aria-colcount={columns.length + 1}
      aria-activedescendant={isDrawn && !typed ? id : undefined}
      onKeyDown={onKeyDown}
    >
      <div role="rowgroup" style={{ width: virtualizer.getTotalSize() }}>
        <div role="row" className="grid-row head">
          <div role="columnheader" aria-colindex={1} className="grid-heading">
            <span className="visually-hidden">Conditions and outcomes</span>
          </div>
          {gap}
          {drawn.map((column, at) => (
            <div
              key={column.id}
              role="columnheader"
              aria-label={columnName(column)}
              {...wiring(-1, first + at, looks(column, first + at))}
            >
              <ColumnHeading column={column} />
            </div>
          ))}
        </div>
        {rows.map((row, down) => (
          <div key={down} role="row" className={rowClass(row)}>
            <div
              role="rowheader"
              {...wiring(down, -1, 'grid-heading')}
              title="Edit its name, values and wording"
              onClick={() => onOpenRow(row)}
            >
              <RowHeading row={row} />
            </div>
            {gap}
            {drawn.map((column, at) => cell(row, down, column, first + at))}
          </div>
        ))}
      </div>
    </div>
  );
}

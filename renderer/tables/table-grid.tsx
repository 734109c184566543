import { useVirtualizer } from '@tanstack/react-virtual';
import { useEffect, useId, useRef, type ReactNode } from 'react';
import { CellContent, ColumnHeading, rowClass, RowHeading } from './grid-cell';
import { columnName, type GridColumn, type GridRow } from './grid-model';
import { useGridEditing, type GridProps } from './use-grid-editing';

const HEADING_WIDTH = 220;
const NARROWEST_COLUMN = 132;
// A small table is as wide as the questions under it.
const NARROWEST_GRID = 718;
const MOST_WITH_WRAPPING = 30;

const columnWidth = (count: number): number =>
  Math.max(NARROWEST_COLUMN, Math.floor((NARROWEST_GRID - HEADING_WIDTH) / Math.max(1, count)));

/** With its border. */
export const gridWidth = (count: number): number => HEADING_WIDTH + count * columnWidth(count) + 2;

/** Rules as columns. Only those in view are drawn, and the grid as a whole holds the focus. */
export function TableGrid(props: GridProps & { asked?: string }): ReactNode {
  const { editor, rows, columns, cursor, onCursor, onOpenRow, asked } = props;
  const id = useId();
  const width = columnWidth(columns.length);
  const grid = useRef<HTMLDivElement>(null);
  const { typed, setTyped, begin, commit, onKeyDown, onFieldKeyDown } = useGridEditing(props, grid);
  const virtualizer = useVirtualizer({
    horizontal: true,
    count: columns.length,
    getScrollElement: () => grid.current,
    estimateSize: () => width,
    paddingStart: HEADING_WIDTH,

    overscan: 4,
  });
  useEffect(() => virtualizer.measure(), [virtualizer, width]);
  const room = virtualizer.scrollRect?.width ?? 0;
  const atQuestion = Boolean(columns[cursor.column]?.open) && cursor.row < 0;
  useEffect(() => {
    // With a question, the next ones come into view too, so that nobody takes it for the last.
    const ahead = atQuestion ? Math.max(0, Math.min(2, Math.floor((room - HEADING_WIDTH) / width) - 1)) : 0;
    const left = HEADING_WIDTH + cursor.column * width;
    const element = grid.current;
    if (!element || cursor.column < 0) return;
    const earliest = left + (ahead + 1) * width - element.clientWidth;
    element.scrollLeft = Math.max(Math.min(element.scrollLeft, left - HEADING_WIDTH), earliest);
  }, [cursor.column, cursor.row, atQuestion, room, width]);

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
  const sizes = {
    width: HEADING_WIDTH + columns.length * width,
    '--column': `${width}px`,
    '--heading': `${HEADING_WIDTH}px`,
  };
  const gap = <div role="presentation" className="grid-gap" style={{ width: first * width }} />;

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
      <div role="rowgroup" style={sizes}>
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

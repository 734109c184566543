import { Ban, CircleHelp, CircleOff, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { ANY_CELL } from '../../shared/tables/describe-atoms';
import { cellLabel, type GridColumn, type GridRow, type Look } from './grid-model';
import './grid.css';

const ICONS: Partial<Record<Look, LucideIcon>> = {
  open: CircleHelp,
  conflict: TriangleAlert,
  dead: CircleOff,
  closed: Ban,
};

export function ColumnHeading({ column: { number, look, label } }: { column: GridColumn }): ReactNode {
  const Icon = ICONS[look];
  return (
    <>
      {number && look !== 'open' && <span>{number}</span>}
      {Icon && <Icon />}
      {label && <span className="truncate">{label}</span>}
    </>
  );
}

export function RowHeading({ row: { side, at, name } }: { row: GridRow }): ReactNode {
  return (
    <>
      <span className="grid-keyword">{at > 0 ? 'and' : side === 'when' ? 'When' : 'Then'}</span>
      <span className="grid-text">{name}</span>
    </>
  );
}

export function CellContent({ column, row }: { column: GridColumn; row: GridRow }): ReactNode {
  const label = cellLabel(column, row);
  if (row.side === 'then' && column.look === 'open' && (!label || /^not specified$/i.test(label)))
    return (
      <span className="grid-unknown" role="img" aria-label="not specified">
        ?
      </span>
    );
  if (row.side === 'when' && label === ANY_CELL) return <span className="grid-any">any</span>;
  return (
    <span className="grid-text" title={label.length > 16 ? label : undefined}>
      {label}
    </span>
  );
}

export const rowClass = ({ side, at }: GridRow): string => `grid-row ${side}${at === 0 ? ' opens' : ''}`;

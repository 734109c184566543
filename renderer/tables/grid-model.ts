import type { Rule, TableContent } from '../../shared/story/table';
import type { Analysis } from '../../shared/tables/analyse';
import type { Column } from '../../shared/tables/column';
import { ANY_CELL } from '../../shared/tables/describe-atoms';
import { printDuration } from '../../shared/tables/durations';
import { unquote } from '../../shared/tables/literals';
import { CLOSED_NAMES, isDecided, NOT_SPECIFIED, outcomeText } from '../../shared/tables/outcomes';
import { FEEL_MARK, isAny, readCell } from '../../shared/tables/read-cell';

export type Look = 'decided' | 'open' | 'blank' | 'conflict' | 'dead' | 'closed';

/** A rule, an unspecified column, or both: a rule that has no outcome yet. */
export interface GridColumn {
  id: string;
  /** 1-based. */
  number?: number;
  rule?: Rule;
  open?: Column;
  look: Look;
  /** Says in words what the look shows. */
  label: string;
  when: string[];
  then: string[];
  /** What is wrong with a cell, by its row. */
  faults: Map<number, string>;
}

export interface GridRow {
  side: 'when' | 'then';
  at: number;
  name: string;
}

export function gridRows({ conditions, outcomes }: TableContent): GridRow[] {
  return [
    ...conditions.map(({ name }, at): GridRow => ({ side: 'when', at, name })),
    ...outcomes.map(({ name }, at): GridRow => ({ side: 'then', at, name })),
  ];
}

/** The rules, then what they leave open. The analysis may be of a slightly older table, so rules are matched by id. */
export function gridColumns(
  table: TableContent,
  analysed?: { table: TableContent; analysis: Analysis },
): GridColumn[] {
  const columns = table.rules.map((rule, at): GridColumn => {
    const look = rule.closed ? 'closed' : isDecided(rule) ? 'decided' : 'blank';
    const label = rule.closed ? CLOSED_NAMES[rule.closed.as] : look === 'blank' ? 'No outcome' : '';
    return {
      id: rule.id,
      number: at + 1,
      rule,
      look,
      label,
      when: rule.when,
      then: rule.then,
      faults: new Map(),
    };
  });
  if (!analysed) return columns;
  const { unspecified, overlaps, neverFire, problems } = analysed.analysis;
  const byId = new Map(columns.map((column) => [column.id, column]));
  const numbered = (number?: number | null): GridColumn | undefined =>
    byId.get(analysed.table.rules[(number ?? 0) - 1]?.id ?? '');
  const mark = (number: number | undefined, fields: Partial<GridColumn>): unknown =>
    Object.assign(numbered(number) ?? {}, fields);

  for (const { rule } of neverFire) mark(rule, { look: 'dead', label: 'Never applies' });
  for (const { rules, conflict } of overlaps) {
    if (conflict) for (const rule of rules) mark(rule, { look: 'conflict', label: 'Conflict' });
  }
  for (const { rule, condition, message } of problems) {
    numbered(rule)?.faults.set(
      table.conditions.findIndex(({ name }) => name === condition),
      message,
    );
  }
  for (const open of unspecified) {
    const fields = { open, look: 'open', label: NOT_SPECIFIED } as const;
    if (open.whole) mark(open.rule, fields);
    // An edited answer can still hold the id of the gap that it left behind.
    else columns.push({ ...fields, id: `open-${open.id}`, when: open.cells, then: [], faults: new Map() });
  }
  return columns;
}

/** A cell as it was typed. */
export const cellText = (column: GridColumn, { side, at }: GridRow): string => column[side][at] ?? '';

function plainDuration(feel: string): string {
  const cell = readCell(feel, 'duration');
  const [duration] = (cell.kind === 'ranges' && cell.durations) || [];
  return duration?.units[0] ? printDuration(duration.value, duration.units[0]) : feel;
}

/** A cell as it is shown: without FEEL's punctuation where that changes nothing for a reader. */
export function cellLabel(column: GridColumn, row: GridRow): string {
  const text = cellText(column, row).trim();
  if (row.side === 'then')
    return column.rule?.closed ? (row.at === 0 ? column.rule.closed.reason : '') : outcomeText(text);
  if (isAny(text)) return ANY_CELL;
  if (/^(true|yes)$/i.test(text)) return 'Yes';
  if (/^(false|no)$/i.test(text)) return 'No';
  return text
    .replace(FEEL_MARK, '')
    .replace(/(?:date|time)\("([\d:-]+)"\)/g, '$1')
    .replace(/duration\("\w+"\)/g, plainDuration)
    .replace(/"[^",\\]+"/g, (quoted) => unquote(quoted) ?? quoted)
    .replace(/,(?=\p{L})/gu, ', ');
}

export const columnName = ({ number, label }: GridColumn): string =>
  [number && `Column ${number}`, label].filter(Boolean).join(', ');

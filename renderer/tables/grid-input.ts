import { newId } from '../../shared/story/ids';
import type { Rule, TableContent } from '../../shared/story/table';
import { ANY_CELL } from '../../shared/tables/describe-atoms';

/** Row -1 holds the headings of the columns, and column -1 those of the rows. */
export interface Cursor {
  row: number;
  column: number;
}

const PAGE = 6;

/** Where a key moves the cursor, or undefined if it is not a key that moves. */
export function nextCursor({ row, column }: Cursor, key: string, size: Cursor): Cursor | undefined {
  const moves: Record<string, [number, number] | undefined> = {
    ArrowUp: [row - 1, column],
    ArrowDown: [row + 1, column],
    ArrowLeft: [row, column - 1],
    ArrowRight: [row, column + 1],
    PageUp: [row, Math.max(0, column - PAGE)],
    PageDown: [row, column + PAGE],
    Home: [row, 0],
    End: [row, size.column],
  };
  const move = moves[key];
  if (!move) return undefined;
  const next = {
    row: Math.max(-1, Math.min(move[0], size.row - 1)),
    column: Math.max(-1, Math.min(move[1], size.column - 1)),
  };
  return next.row < 0 && next.column < 0 ? { row, column } : next;
}

export function blankRule({ conditions, outcomes }: TableContent, when?: string[]): Rule {
  return {
    id: newId(),
    when: conditions.map((_, at) => when?.[at] ?? ANY_CELL),
    then: outcomes.map(() => ''),
  };
}

/** Cells as a spreadsheet copies them: tabs between, and quotation marks around a cell only if it holds a line break. */
export function clipboardCells(text: string): string[][] {
  const unwrapped = text
    .replace(/\r\n?/g, '\n')
    .replace(/(?<=^|\t)"((?:[^"]|"")*)"(?=\t|$)/gm, (whole, inside: string) =>
      /[\n\t]|""/.test(inside) ? inside.replaceAll('""', '"').replace(/\s+/g, ' ') : whole,
    );
  return unwrapped
    .replace(/\n+$/, '')
    .split('\n')
    .map((line) => line.split('\t').map((cell) => cell.trim()));
}

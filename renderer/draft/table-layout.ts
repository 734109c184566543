import type { Line, Range, Text } from '@codemirror/state';
import { Decoration } from '@codemirror/view';
import { isDivider } from '../../shared/markdown/table-row';

/** Rows further from the screen than this have no say in the widths. */
const REACH = 400;
const WIDEST = 48;

export interface TableLayout {
  lastLine: number;
  headingLine?: number;
  /** In CSS. Empty where the lines only happen to hold a bar. */
  widths: string[];
}

/** Each cell with the bar in front of it. */
function cellsIn(row: string): { from: number; to: number }[] {
  const bars = [...row.matchAll(/\\.|\|/g)].flatMap(({ 0: found, index }) => (found === '|' ? index : []));
  const edges = [...new Set([row.length - row.trimStart().length, ...bars])];
  if (row.trimEnd().length - 1 > (edges.at(-1) ?? 0)) edges.push(row.length);
  return edges.slice(1).map((to, at) => ({ from: edges[at] ?? 0, to }));
}

function widthOf(cell: string): number {
  const wide = cell.match(/[\u2e80-\ud7ff\uff00-\uff60]/g)?.length ?? 0;
  return Math.min(cell.trimEnd().length + wide, WIDEST) + 3;
}

/** The table that this line is a row of. */
export function tableAt(doc: Text, line: Line): TableLayout {
  const hasBar = (number: number): boolean =>
    number >= 1 && number <= doc.lines && doc.line(number).text.includes('|');
  let [first, last] = [line.number, line.number];
  while (line.number - first < REACH && hasBar(first - 1)) first--;
  while (last - line.number < REACH && hasBar(last + 1)) last++;
  const rows = [...doc.iterLines(first, last + 1)];
  const divider = rows.findIndex(isDivider);
  const isTable = divider > 0 || /^\s*\|/.test(line.text);
  if (!isTable) return { lastLine: line.number, widths: [] };
  const widths: number[] = [];
  for (const row of rows.filter((one) => !isDivider(one)))
    for (const [at, { from, to }] of cellsIn(row).entries())
      widths[at] = Math.max(widths[at] ?? 0, widthOf(row.slice(from, to)));
  // Where room is short, wide columns give up more of it.
  const total = widths.reduce((sum, width) => sum + Math.sqrt(width), 0);
  return {
    lastLine: last,
    headingLine: divider > 0 ? first + divider - 1 : undefined,
    widths: widths.map(
      (width) =>
        `min(${width * 0.55}rem, (100% - var(--tag-room)) * ${(Math.sqrt(width) / total).toFixed(4)})`,
    ),
  };
}

const BAR = Decoration.mark({ class: 'draft-bar' });
const INDENT = Decoration.mark({ class: 'draft-row-indent' });

/** Cells of one width down each column, so that they line up with no space added to the text. */
export function rowDecorations(
  line: Line,
  table: TableLayout,
): { boxes: Range<Decoration>[]; bars: Range<Decoration>[] } {
  const cells = cellsIn(line.text);
  const boxes = cells.map(({ from, to }, at) =>
    Decoration.mark({
      class: 'draft-cell',
      attributes: { style: `width: ${table.widths[at] ?? 'auto'}` },
    }).range(line.from + from, line.from + to),
  );
  if (cells[0]?.from) boxes.push(INDENT.range(line.from, line.from + cells[0].from));
  const bars = [...cells.map(({ from }) => from), cells.at(-1)?.to ?? 0].flatMap((at) =>
    line.text[at] === '|' ? BAR.range(line.from + at, line.from + at + 1) : [],
  );
  return { boxes, bars };
}

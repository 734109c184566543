import type { Background, Examples, Scenario, Step } from '@cucumber/messages';
import { argumentsOf, cellsOf, meaningOf, plainProse, type Argument } from './canonical';
import type { Placed } from './feature';

const indented = (lines: string[]): string[] => lines.map((line) => line && `  ${line}`);
const tagLine = (tags: string[]): string[] => (tags.length > 0 ? [tags.join(' ')] : []);

function widthOf(cell: string): number {
  return [...cell].length;
}

/** Rows of cells, already escaped, with their columns lined up. */
export function alignRows(rows: string[][]): string[] {
  const widths: number[] = [];
  for (const row of rows) row.forEach((cell, at) => (widths[at] = Math.max(widths[at] ?? 0, widthOf(cell))));
  const pad = (cell: string, at: number): string =>
    ` ${cell}${' '.repeat((widths[at] ?? 0) - widthOf(cell))} |`;
  return rows.map((row) => `|${row.map(pad).join('')}`);
}

function tableLines(rows: string[][]): string[] {
  return alignRows(
    rows.map((row) => row.map((cell) => cell.replace(/[\\|]/g, '\\$&').replaceAll('\n', '\\n'))),
  );
}

function argumentLines(argument: Argument): string[] {
  if ('table' in argument) return tableLines(argument.table);
  return [`"""${argument.mediaType}`, ...argument.docString.split('\n'), '"""'];
}

function stepLines(step: Step): string[] {
  return [`${step.keyword}${step.text}`, ...indented(argumentsOf(step).flatMap(argumentLines))];
}

function block({ keyword, name, description }: Background | Scenario | Examples, body: string[]): string[] {
  const prose = plainProse(description);
  return [`${keyword}: ${name}`.trimEnd(), ...indented([...(prose ? prose.split('\n') : []), ...body])];
}

/** A scenario for people to compare: all that its hash covers, in one layout. */
export function showScenario(placed: Placed, ignored: readonly string[], withBackgrounds = false): string {
  const { scenario, backgrounds } = placed;
  const meaning = meaningOf(placed, ignored);
  const examples = scenario.examples.flatMap((one, at) => [
    ...tagLine(meaning.examples[at]?.tags ?? []),
    ...block(one, tableLines(one.tableHeader ? [one.tableHeader, ...one.tableBody].map(cellsOf) : [])),
  ]);
  return [
    ...(withBackgrounds ? backgrounds : []).flatMap((one) => block(one, one.steps.flatMap(stepLines))),
    ...tagLine(meaning.tags),
    ...block(scenario, [...scenario.steps.flatMap(stepLines), ...examples]),
  ].join('\n');
}

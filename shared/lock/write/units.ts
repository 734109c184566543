import type { Background, Examples, Scenario, Step, TableRow } from '@cucumber/messages';
import { writtenCells } from '../../gherkin/escape';
import { alignRows, headingLine, indented } from '../../gherkin/print';
import { cellsOf, rowsOf } from '../../gherkin/step-data';
import { tagsOf } from '../../gherkin/walk';

const STEP_KINDS = {
  Context: 'given',
  Action: 'when',
  Outcome: 'then',
  Conjunction: 'and',
  Unknown: 'step',
} as const;

export type UnitKind =
  | (typeof STEP_KINDS)[keyof typeof STEP_KINDS]
  | 'heading'
  | 'prose'
  | 'docString'
  | 'dataRow'
  | 'examples'
  | 'exampleRow'
  | 'comment'
  | 'blank';

/** The indentation of each kind of line. */
export type Layout = Record<Exclude<UnitKind, 'comment' | 'blank'>, string>;

/** A line of a scenario or a background; a doc string is one unit. */
export interface Unit {
  kind: UnitKind;
  /** Equal where two units mean the same. Empty for one that means nothing. */
  key: string;
  indent: string;
  /** Without the unit's own indentation. */
  lines: string[];
  /** As it stands in the file. A unit without it is printed afresh. */
  source?: string[];
}

export function indentOf(line = ''): string {
  return /^[^\S\r]*/.exec(line)?.[0] ?? '';
}

export function isRow({ kind }: Unit): boolean {
  return kind === 'dataRow' || kind === 'exampleRow';
}

/** Takes off what the parser takes off a doc string's lines. */
function outdent(line: string, width: number): string {
  return line.slice(Math.min(width, indentOf(line).length)).replace(/\r$/, '');
}

type Mark = Pick<Unit, 'kind' | 'key'> & {
  last?: number;
  /** The line without padding, where that is known. */
  text?: string;
};

function titled(kind: UnitKind, node: Scenario | Background | Examples): Mark {
  return { kind, key: headingLine(node), text: headingLine(node) };
}

function marksOf(node: Scenario | Background, lines: string[], free: string[]): Map<number, Mark> {
  const marks = new Map<number, Mark>([[node.location.line, titled('heading', node)]]);
  const markRows = (kind: UnitKind, rows: readonly TableRow[]): void => {
    for (const row of rows) marks.set(row.location.line, { kind, key: JSON.stringify(cellsOf(row)) });
  };
  const markStep = ({ location, keyword, keywordType, text, dataTable, docString }: Step): void => {
    marks.set(location.line, {
      kind: STEP_KINDS[keywordType ?? 'Unknown'],
      key: `* ${keyword}${text}`,
      text: keyword + text,
    });
    markRows('dataRow', dataTable?.rows ?? []);
    if (!docString) return;
    const { location: opening, delimiter, content, mediaType } = docString;
    const last =
      lines.findIndex((line, at) => at >= opening.line && line.trimStart().startsWith(delimiter)) + 1;
    marks.set(opening.line, { kind: 'docString', key: JSON.stringify([mediaType, content]), last });
  };
  node.steps.forEach(markStep);
  for (const examples of 'examples' in node ? node.examples : []) {
    const { location, tags } = examples;
    for (const line of new Set(tags.map((tag) => tag.location.line))) {
      const names = tagsOf({ tags: tags.filter((tag) => tag.location.line === line) });
      marks.set(line, {
        kind: 'examples',
        key: names
          .filter((tag) => !free.includes(tag))
          .sort()
          .join(' '),
      });
    }
    marks.set(location.line, titled('examples', examples));
    markRows('exampleRow', rowsOf(examples));
  }
  return marks;
}

/** A node's lines, from its keyword to `last`, counted from 1. Tags in `free` mean nothing. */
export function unitsOf(
  node: Scenario | Background,
  lines: string[],
  last: number,
  free: string[] = [],
): Unit[] {
  const marks = marksOf(node, lines, free);
  const units: Unit[] = [];
  for (let line = node.location.line; line <= last; line++) {
    const text = lines[line - 1]?.trim() ?? '';
    const kind = text === '' ? 'blank' : text.startsWith('#') ? 'comment' : 'prose';
    const mark: Mark = marks.get(line) ?? { kind, key: kind === 'prose' ? text : '' };
    const source = lines.slice(line - 1, mark.last ?? line);
    const previous = units.findLast((unit) => unit.key !== '');
    let indent = indentOf(source[0]);
    // Prose keeps its lists and other indentation, relative to its first line.
    if (mark.kind === 'prose' && previous?.kind === 'prose' && indent.startsWith(previous.indent))
      indent = previous.indent;
    const own = mark.text ? [mark.text] : source.map((one) => outdent(one, indent.length));
    units.push({
      kind: mark.kind,
      key: mark.key,
      indent,
      source,
      lines: mark.last ? own : own.map((one) => one.trimEnd()),
    });
    line = mark.last ?? line;
  }
  return units;
}

export function standardLayout(heading: string, step = '  '): Layout {
  const [inner, deeper] = [heading + step, heading + step + step];
  const steps = { given: inner, when: inner, then: inner, and: inner, step: inner };
  return {
    heading,
    prose: inner,
    ...steps,
    docString: deeper,
    dataRow: deeper,
    examples: inner,
    exampleRow: deeper,
  };
}

/** The layout that these units show, and the standard one for the kinds that they lack. */
export function layoutOf(units: Unit[]): Layout {
  const heading = units[0]?.indent ?? '';
  const step = units.find(({ key }) => key.startsWith('* '))?.indent;
  const layout = standardLayout(heading, step?.startsWith(heading) ? step.slice(heading.length) : undefined);
  for (const { kind, indent } of [...units].reverse())
    if (kind !== 'comment' && kind !== 'blank') layout[kind] = indent;
  return layout;
}

/** Lines up each table that has a fresh row. */
function alignTables(units: Unit[]): Unit[] {
  const tables: Unit[][] = [[]];
  for (const unit of units) {
    if (isRow(unit)) tables.at(-1)?.push(unit);
    else if (unit.key !== '') tables.push([]);
  }
  const aligned = new Map<Unit, Unit>();
  for (const rows of tables.filter((table) => table.some(({ source }) => !source))) {
    const lines = alignRows(rows.map((row) => writtenCells(row.lines[0] ?? '')));
    rows.forEach((row, at) => aligned.set(row, { ...row, source: undefined, lines: [lines[at] ?? ''] }));
  }
  return units.map((unit) => aligned.get(unit) ?? unit);
}

export function printUnits(units: Unit[], layout: Layout): string[] {
  const indents = units.map(({ kind }) =>
    kind === 'comment' || kind === 'blank' ? undefined : layout[kind],
  );
  return alignTables(units).flatMap(({ source, lines }, at) => {
    // A comment stands where the line after it does.
    const indent = indents[at] ?? indents.slice(at).find((one) => one !== undefined) ?? layout.step;
    return source ?? indented(lines, indent);
  });
}

export function afresh(units: Unit[]): Unit[] {
  return units.map((unit) => ({ ...unit, source: undefined }));
}

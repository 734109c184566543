import type { Examples, Scenario, Step, TableRow } from '@cucumber/messages';
import { tagsOf } from './walk';

/** A step's data table or doc string. */
export type Argument = { table: string[][] } | { docString: string; mediaType: string };

export interface ExampleRow {
  line: number;
  /** Those of its Examples. */
  tags: string[];
  /** By heading. */
  values: Map<string, string>;
}

export function cellsOf(row: TableRow): string[] {
  return row.cells.map(({ value }) => value);
}

/** In the order in which they are written. */
export function argumentsOf({ dataTable, docString }: Step): Argument[] {
  const found: Argument[] = dataTable ? [{ table: dataTable.rows.map(cellsOf) }] : [];
  if (!docString) return found;
  const text = { docString: docString.content, mediaType: docString.mediaType ?? '' };
  return dataTable && dataTable.location.line < docString.location.line ? [...found, text] : [text, ...found];
}

/** A step's text with its table or doc string. */
export function contentOf({ text, dataTable, docString }: Step): string {
  const rows = dataTable?.rows.map((row) => cellsOf(row).join('|')) ?? [];
  return [text, ...rows, ...(docString ? [docString.content] : [])].join('\n');
}

/** The header first. */
export function rowsOf({ tableHeader, tableBody }: Examples): TableRow[] {
  return tableHeader ? [tableHeader, ...tableBody] : [];
}

/** The rows of all of an outline's Examples. */
export function exampleRowsOf({ examples }: Scenario): ExampleRow[] {
  return examples.flatMap((block) =>
    block.tableBody.map(({ location, cells }) => ({
      line: location.line,
      tags: tagsOf(block),
      values: new Map(block.tableHeader?.cells.map(({ value }, at) => [value, cells[at]?.value ?? ''])),
    })),
  );
}

export const PLACEHOLDER = /<([^<>]*)>/g;

/** A placeholder that names no column stays as it is. */
export function filledIn(text: string, values: Map<string, string>): string {
  return text.replace(PLACEHOLDER, (placeholder, heading: string) => values.get(heading) ?? placeholder);
}

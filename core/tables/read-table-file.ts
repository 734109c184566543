import { Failure } from '../../shared/contract/failure';
import { readGrid, type FoundTable, type ReadOptions } from '../../shared/tables/read-grid';
import { readMarkdownTables } from '../../shared/tables/read-markdown';
import { readTableSheet } from '../../shared/tables/table-sheet';
import { decodeText } from '../../shared/text/decode-text';
import { isWorkbook, readSheets, refuseOversized } from '../sheets/read-sheets';
import type { Sheet } from '../sheets/sheet';

const ASIDE =
  /\b(change ?log|changes|history|revisions?|versions?|read ?me|instructions|legend|glossary)$|^(about|cover|notes|contents|index|help)$/i;
const RECORD =
  /^(version|rev(ision)?|author|(changed|edited|updated|approved) by|changes?|who|what changed)$/i;

/** A workbook holds more than its rules. */
function doubtAbout(sheet: string, { table }: FoundTable): string | undefined {
  const headings = [...table.conditions, ...table.outcomes].filter(({ name }) => RECORD.test(name));
  if (headings.length > 1) return 'It looks like a record of changes.';
  // “Booking changes” decides something; “Changes” does not.
  const isAside =
    ASIDE.test(sheet.trim()) &&
    !/^(?!(document|change|revision|version) )\S+ .*(changes|history|versions?)$/i.test(sheet.trim());
  return isAside ? 'Its sheet is named like notes on the workbook.' : undefined;
}

function tablesOfSheets(sheets: Sheet[], file: string, name: string, options: ReadOptions): FoundTable[] {
  const passed: string[] = [];
  let failure: unknown;
  const found = sheets.flatMap(({ name: sheet = '', rows, delimiter }): FoundTable | [] => {
    const title = /^((sheet|tabelle|feuil|blad|hoja) ?\d+)?$/i.test(sheet) ? name : sheet;
    const source = { ...options, file, name: title, delimiter };
    const saved = readTableSheet(rows, source);
    if (saved) return saved;
    try {
      const read = readGrid(rows, source);
      if (read) return { ...read, doubt: sheet ? doubtAbout(sheet, read) : undefined };
      passed.push(`The sheet “${sheet}” holds no decision table.`);
    } catch (error) {
      // The outcomes that a person names need not be on every sheet.
      if (!(error instanceof Failure) || error.code !== 'invalid-input') throw error;
      failure ??= error;
      passed.push(`The sheet “${sheet}” was left out. ${error.message}`);
    }
    return [];
  });
  if (found.length === 0 && failure) throw failure;
  (found.find(({ doubt }) => !doubt) ?? found[0])?.notes.push(...passed);
  return found;
}

async function tablesIn(bytes: Uint8Array, file: string, options: ReadOptions): Promise<FoundTable[]> {
  const name = file.replace(/^.*[\\/]|\.\w+$/g, '');
  if (!isWorkbook(bytes)) {
    const { text } = decodeText(bytes);
    if (/\.(dmn\d*|xml)$/i.test(file) || /^\s*<(\?xml|(\w+:)?definitions\b)/.test(text)) {
      const found = await (await import('./read-dmn')).readDmn(text, file);
      for (const { table } of found) table.hitPolicy = options.hitPolicy ?? table.hitPolicy;
      return found;
    }
    const marked = text.includes('|') ? readMarkdownTables(text, { ...options, file, name }) : [];
    if (marked.length > 0 || /\.(md|markdown|feature|json|ya?ml|html?)$/i.test(file)) return marked;
  }
  return tablesOfSheets(await readSheets(bytes, file), file, name, options);
}

/** The decision tables in a DMN, Markdown, CSV, TSV or xlsx file. */
export async function readTableFile(
  bytes: Uint8Array,
  file: string,
  options: ReadOptions = {},
): Promise<FoundTable[]> {
  refuseOversized(bytes, file);
  const found = await tablesIn(bytes, file, options);
  if (found.length > 0) return found;
  const cause =
    'No decision table was found here. One needs headings, a condition, an outcome after the conditions, and at least one rule.';
  throw new Failure('invalid-file', cause, { file });
}

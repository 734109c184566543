import { Failure } from '../../shared/contract/failure';
import { readGrid, type FoundTable, type ReadOptions } from '../../shared/tables/read-grid';
import { readMarkdownTables } from '../../shared/tables/read-markdown';
import { decodeText } from '../../shared/text/decode-text';
import { isWorkbook, readSheets, refuseOversized } from '../sheets/read-sheets';

async function tablesIn(bytes: Uint8Array, file: string, options: ReadOptions): Promise<FoundTable[]> {
  const name = file.replace(/^.*[\\/]|\.\w+$/g, '');
  if (!isWorkbook(bytes)) {
    const { text } = decodeText(bytes);
    if (/\.(dmn\d*|xml)$/i.test(file) || /^\s*<(\?xml|(\w+:)?definitions\b)/.test(text)) {
      const found = (await import('./read-dmn')).readDmn(text, file);
      for (const { table } of found) table.hitPolicy = options.hitPolicy ?? table.hitPolicy;
      return found;
    }
    const marked = text.includes('|') ? readMarkdownTables(text, { ...options, file, name }) : [];
    if (marked.length > 0 || /\.(md|markdown|feature|json|ya?ml|html?)$/i.test(file)) return marked;
  }
  return (await readSheets(bytes, file)).flatMap(({ name: sheet = '', rows, delimiter }) => {
    const title = /^((sheet|tabelle|feuil|blad|hoja) ?\d+)?$/i.test(sheet) ? name : sheet;
    return readGrid(rows, { ...options, file, name: title, delimiter }) ?? [];
  });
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
    'No decision table was found here. One needs headings, a condition, an outcome and at least one rule.';
  throw new Failure('invalid-file', cause, { file });
}

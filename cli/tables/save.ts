import path from 'node:path';
import { replaceFile } from '../../core/files/replace-file';
import { writeTableFile } from '../../core/tables/write-table-file';
import { Failure } from '../../shared/contract/failure';
import { TABLE_FORMATS, type TableFormat } from '../../shared/tables/table-files';
import { plural } from '../../shared/text/plural';
import { note, type Report } from '../host/action';
import type { Source } from './report';

/** Checks the name first, so that a slip in it stops the command before it adds anything to a story. */
export function prepareSaving(
  file: string,
  source: string,
): { format: TableFormat; save(sources: Source[]): Report } {
  const format = TABLE_FORMATS.find((ending) => path.extname(file).toLowerCase() === `.${ending}`);
  if (!format)
    throw new Failure('usage', `--out needs a name that ends in .xlsx, .csv or .dmn, not “${file}”.`);
  if (path.resolve(file) === path.resolve(source))
    throw new Failure('usage', '--out would replace the file that is being read. Give it another name.');
  return {
    format,
    save(sources) {
      const tables = sources.map(({ table }) => table);
      replaceFile(file, writeTableFile(tables, format));
      for (const text of sources.flatMap(({ notes }) => notes)) note(text);
      return {
        json: { file, tables: tables.map(({ name }) => name) },
        text: `Wrote ${plural(tables.length, 'table')} to ${file}.`,
      };
    },
  };
}

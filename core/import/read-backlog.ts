import { stripVTControlCharacters } from 'node:util';
import { Failure } from '../../shared/contract/failure';
import { parseGherkin } from '../../shared/gherkin/parse-scenario';
import { hasWholeClause, headerScore, holdsStories } from '../../shared/import/detect-columns';
import type { Backlog, ReadOptions } from '../../shared/import/entry';
import { storyRows } from '../../shared/import/story-tables';
import { LIMITS, refuseLargeFile, refuseManyStories, tooLarge } from '../../shared/import/limits';
import { readFeature } from '../../shared/import/read-feature';
import { readGitHub } from '../../shared/import/read-github';
import { readRows } from '../../shared/import/read-rows';
import { readText } from '../../shared/import/read-text';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import { isTicketsFile, readTickets } from '../../shared/trackers/read-tickets';
import { refuseMergeMarkers } from '../files/stored-file';
import { readDelimited } from '../sheets/read-delimited';
import { isWorkbook, readSheets } from '../sheets/read-sheets';

const FORMATS = 'Stories can come from text, Markdown, Word, CSV, xlsx, GitHub JSON and feature files.';

/** Pasted text has no file name to go by, but a header gives a sheet away. */
function startsLikeSheet(lines: string[]): boolean {
  const at = lines.slice(0, 10).findIndex((line) => headerScore(line.split(/[\t;,]/)) > 1);
  return at >= 0 && !lines.slice(0, at).some(hasWholeClause);
}

/** A Markdown file that is one table, with a story in each row. */
function markdownRows(lines: string[]): { line: number; cells: string[] }[] | undefined {
  if (!lines.every((line) => /^\s*(?:[|#]|$)/.test(line))) return undefined;
  const rows = storyRows(lines, 1);
  return rows.slice(0, 5).some(({ cells }) => cells.length > 1 && headerScore(cells) > 0) ? rows : undefined;
}

function readCsv(text: string, file: string, options: ReadOptions): Backlog {
  const sheet = readDelimited(text, file);
  refuseManyStories(file, sheet.rows.length - 1);
  // One story a line, saved as CSV without quotation marks: its commas separate nothing.
  const cutUp = sheet.rows.filter(
    ({ cells: [first = '', second = ''] }) =>
      !hasWholeClause(first) &&
      /^as\b/i.test(first) &&
      hasWholeClause(`${first}, ${second}`) &&
      !hasWholeClause(second),
  );
  const hasColumns = sheet.rows.slice(0, 30).some(({ cells }) => headerScore(cells) > 1);
  if (!hasColumns && cutUp.length * 2 >= sheet.rows.length) return readText(text, file, options.split);
  return readRows([sheet], file, options);
}

/** Text copied from a chat comes wrapped in one code fence. Its lines keep their numbers. */
function withoutFence(text: string): string {
  const isWrapped = text.trimStart().startsWith('```') && text.trimEnd().endsWith('\n```');
  return isWrapped && text.match(/^```/gm)?.length === 2 ? text.replace(/^```.*/gm, '') : text;
}

function readAsText(content: string, file: string, options: ReadOptions): Backlog {
  const text = withoutFence(withUnixLineEndings(stripVTControlCharacters(content)));
  if (/\0|^%PDF-|^\{\\rtf/.test(text))
    throw new Failure('invalid-file', `This is not plain text. ${FORMATS}`, { file });
  if (isTicketsFile(text)) return readTickets(text, file);
  const lines = text.split('\n', LIMITS.lines + 1);
  if (lines.length > LIMITS.lines)
    throw tooLarge(`This file has more than the limit of ${LIMITS.lines.toLocaleString('en')} lines.`, {
      file,
    });

  if (/\.(?:csv|tsv)$/i.test(file) || startsLikeSheet(lines)) return readCsv(text, file, options);
  if (/\.(?:json|jsonl|ndjson)$/i.test(file) || /^\s*(?:\[\s*){0,2}\{\s*"/.test(text))
    return readGitHub(text, file);
  refuseMergeMarkers(text, file);
  if (/\.feature(?:\.md)?$/i.test(file)) return readFeature(text, file);
  if (options.split && options.split !== 'auto') return readText(text, file, options.split);
  const rows = markdownRows(lines);
  if (rows) return readRows([{ rows }], file, options);
  const isFeature = parseGherkin(text).parsed?.feature?.children.length;
  return isFeature ? readFeature(text, file) : readText(text, file);
}

async function readAny(file: string, bytes: Uint8Array, options: ReadOptions): Promise<Backlog> {
  if (!isWorkbook(bytes)) return readAsText(decodeText(bytes).text, file, options);
  // Both are zip files, which list their parts by name.
  if (!/\.docx?$/i.test(file) && !Buffer.from(bytes).includes('word/document.xml'))
    return readRows(await readSheets(bytes, file), file, options);
  const { wordToMarkdown } = await import('../sources/formats/word');
  return readAsText(await wordToMarkdown(bytes, file), file, options);
}

/** Whatever the file holds, even if that is nothing, so that a preview can offer other columns. */
export async function inspectBacklog(
  file: string,
  bytes: Uint8Array,
  options: ReadOptions,
): Promise<Backlog> {
  refuseLargeFile(file, bytes.length);
  const backlog = await readAny(file, bytes, options);
  refuseManyStories(file, backlog.entries.length);
  const long = backlog.entries.find(({ draft }) => draft.length > LIMITS.draftCharacters);
  if (long) {
    const limit = LIMITS.draftCharacters.toLocaleString('en');
    throw tooLarge(`This story is longer than the limit of ${limit} characters.`, { file, line: long.line });
  }
  return backlog;
}

export function whyEmpty({ entries, layout, notes: [note] }: Backlog, file: string): Failure | undefined {
  if (entries.length > 0) return undefined;
  if (!layout?.names.length || holdsStories(layout.columns))
    return new Failure('no-stories', `There is no story in this file. ${note?.message ?? ''}`.trim(), {
      file,
      line: note?.line,
    });
  const names = layout.names.map((name) => `“${name}”`).join(', ');
  return new Failure('no-columns', `Choose the column that holds the stories. The columns are ${names}.`, {
    file,
  });
}

/** The stories of a backlog file in any format, with their lines. It needs no workspace. */
export async function readBacklog(
  file: string,
  bytes: Uint8Array,
  options: ReadOptions = {},
): Promise<Backlog> {
  const backlog = await inspectBacklog(file, bytes, options);
  const failure = whyEmpty(backlog, file);
  if (failure) throw failure;
  return backlog;
}

import { existsSync, readFileSync, statSync } from 'node:fs';
import { fileFailure } from '../../core/files/file-failure';
import { readTableFile } from '../../core/tables/read-table-file';
import { Failure } from '../../shared/contract/failure';
import type { Story } from '../../shared/story/story';
import type { HitPolicy } from '../../shared/story/table';
import { analyseTable } from '../../shared/tables/analyse';
import { chooseTables } from '../../shared/tables/choose-tables';
import type { ReadOptions } from '../../shared/tables/read-grid';
import { writeCasesCsv } from '../../shared/tables/write-csv';
import { writeMarkdownTable } from '../../shared/tables/write-markdown';
import { escapeMarkdown } from '../../shared/markdown/print';
import { plural } from '../../shared/text/plural';
import { call, note, readUpload, type Report } from '../host/action';
import { problemsOf, statusOf, tableJson, tableText, type Source } from './report';

export interface TableFlags {
  format: 'text' | 'markdown' | 'csv';
  out?: string;
  name?: string;
  outcome?: string[];
  rulesAs?: 'rows' | 'columns';
  hitPolicy?: HitPolicy;
  all?: boolean;
  addTo?: string;
  scenarios?: boolean;
  as?: string;
}

const FILE_NAME = /\.(dmn|xml|csv|tsv|xlsx?|md|markdown|txt)$/i;

const readOptions = ({ rulesAs, hitPolicy, outcome }: TableFlags): ReadOptions => ({
  rulesAs,
  hitPolicy,
  outcomes: outcome,
});

async function fromFile(file: string, flags: TableFlags): Promise<Source[]> {
  let bytes: Uint8Array;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw fileFailure(error, 'read', file);
  }
  return (await readTableFile(bytes, file, readOptions(flags))).map((found) => ({ ...found, file }));
}

async function storyFor(source: string, isFile: boolean, flags: TableFlags): Promise<Story> {
  const { addTo, as, name } = flags;
  if (addTo && !isFile)
    throw new Failure('usage', `--add-to needs a file, and there is no file “${source}”.`);
  if (addTo) {
    const { tables, notes } = await call('tables.import', {
      story: addTo,
      file: readUpload(source),
      name,
      as,
      ...readOptions(flags),
    });
    for (const text of [`Added ${plural(tables.length, 'table')}.`, ...notes]) note(text);
  }
  const story = addTo ?? source;
  if (!flags.scenarios) return (await call('story.get', { story })).story;
  const { view, written, revised } = await call('tables.scenarios', { story, as });
  note(`Wrote ${plural(written, 'scenario')}${revised > 0 ? `, and proposed new text for ${revised}` : ''}.`);
  return view.story;
}

async function sourcesOf(source: string, flags: TableFlags): Promise<Source[]> {
  const isFile = FILE_NAME.test(source) || (existsSync(source) && !statSync(source).isDirectory());
  if (isFile && flags.scenarios && !flags.addTo)
    throw new Failure('usage', 'Scenarios go into a story: add --add-to STORY.');
  if (!isFile && (flags.outcome || flags.rulesAs || flags.hitPolicy))
    throw new Failure('usage', '--outcome, --rules-as and --hit-policy say how to read a file, not a story.');
  if (isFile && !flags.addTo) return fromFile(source, flags);
  const { id, tables } = await storyFor(source, isFile, flags);
  return tables.filter(({ state }) => state !== 'rejected').map((table) => ({ table, story: id, notes: [] }));
}

export async function runTable(source: string, flags: TableFlags): Promise<Report> {
  const saving =
    flags.out === undefined ? undefined : (await import('./save')).prepareSaving(flags.out, source);
  if (saving && flags.format !== 'text')
    throw new Failure('usage', '--out takes its format from the file’s name. Leave out --format.');
  const chosen = chooseTables(await sourcesOf(source, flags), flags);
  const names = chosen.map(({ table }) => `“${table.name}”`).join(', ');
  if ((saving?.format ?? flags.format) === 'csv' && chosen.length > 1)
    throw new Failure('usage', `CSV holds one table. Choose it with --name: ${names}.`);
  if (saving) return saving.save(chosen);

  const results = chosen.map((found) => ({ ...found, analysis: analyseTable(found.table) }));
  for (const { file, line, message } of results.flatMap(problemsOf))
    note(`amigos: ${file ? `${file}:${line}: ` : ''}${message}`);
  const open = results.flatMap(({ analysis }) => analysis.unspecified).length;
  if (flags.format === 'csv' && open > 0)
    note(`Left out, since nothing says what to expect: ${plural(open, 'unspecified column')}.`);
  if (flags.format !== 'text') for (const text of results.flatMap(({ notes }) => notes)) note(text);
  const writers = {
    text: () => results.map(tableText).join('\n\n') || 'This story has no decision table.',
    markdown: () =>
      results
        .map(({ table }) => `## ${escapeMarkdown(table.name)}\n\n${writeMarkdownTable(table)}`)
        .join('\n\n'),
    csv: () => results.map(({ table }) => writeCasesCsv(table)).join(''),
  };
  return {
    status: results.map(statusOf).reduce((worst, status) => (status > worst ? status : worst), 0),
    // Only one of the two is printed, and either can be large.
    get json() {
      return { tables: results.map(tableJson) };
    },
    get text() {
      return writers[flags.format]();
    },
  };
}

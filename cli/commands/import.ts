import { existsSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeUndo } from '../../shared/api/describe-import';
import type { BacklogFile } from '../../shared/api/import';
import type { Upload } from '../../shared/contract/command';
import { Failure } from '../../shared/contract/failure';
import type { SplitMode } from '../../shared/import/entry';
import { GH_EXPORT } from '../../shared/import/github-export';
import type { Side } from '../../shared/import/take-side';
import { refuseLargeFile } from '../../shared/import/limits';
import { action, call, readUpload, type Report } from '../host/action';
import { warnOfOldScript } from '../story/old-script';

const PARTS = ['key', 'title', 'description', 'criteria', 'actor', 'capability', 'benefit', 'tags'];
const SPLITS: SplitMode[] = ['auto', 'none', 'lines', 'paragraphs', 'headings'];

const SIDES: Side[] = ['mine', 'theirs', 'both'];

const HELP = `
It reads text, Markdown and Word, CSV from Jira or Azure DevOps, any other CSV or xlsx sheet,
GitHub issues as JSON, and feature files. Importing again updates the drafts. Where a draft
was edited here too, it shows the difference and waits for --take. Chosen columns are
remembered, and a column that the file lacks changes nothing.

Examples:
  amigos import backlog.md
  amigos import export.csv --column description=Notes --dry-run
  amigos import --story LIB-12 --take both
  amigos import --undo
  ${GH_EXPORT} | amigos import -`;

export interface ImportOptions {
  dryRun?: boolean;
  take?: Side;
}

interface Options extends ImportOptions {
  column?: Record<string, string[]>;
  sheet?: string;
  split?: SplitMode;
  story?: string;
  undo?: boolean;
  keepEdited?: boolean;
}

function addColumn(text: string, columns: Options['column'] = {}): Options['column'] {
  const [, part = '', name] = /^(\w+)=(.*)$/s.exec(text) ?? [];
  if (!PARTS.includes(part))
    throw new InvalidArgumentError(`Write PART=COLUMN, where PART is one of ${PARTS.join(', ')}.`);
  return { ...columns, [part]: [...(columns[part] ?? []), ...(name ? [name] : [])] };
}

async function uploadOf(file: string): Promise<Upload> {
  if (file !== '-') {
    if (existsSync(file)) refuseLargeFile(file, statSync(file).size);
    return readUpload(file);
  }
  const { PASTED } = await import('../../shared/api/import');
  return { name: PASTED, base64: (await buffer(process.stdin)).toString('base64') };
}

const HINTS: Record<string, string> = {
  'no-columns': 'Add --column description=COLUMN.',
  'edited-since': 'Add --keep-edited to undo the rest.',
};

function withHint(error: unknown): never {
  if (!(error instanceof Failure) || !HINTS[error.code]) throw error;
  throw new Failure(error.code, `${error.message} ${HINTS[error.code]}`, error.place);
}

async function undo(keepEdited: boolean | undefined): Promise<Report> {
  const result = await call('backlog.undo', { keepEdited }).catch(withHint);
  const rows = result.stories.map(({ id, outcome, title }) => `${id}  ${outcome.padEnd(9)}  ${title}`);
  return { json: result, text: [...rows, describeUndo(result)].join('\n') };
}

async function settle(reference: string, take: Side | undefined): Promise<Report> {
  const view = await (take
    ? call('backlog.settle', { story: reference, take })
    : call('story.get', { story: reference }));
  const { story, title, importNews = null } = view;
  const json = { id: story.id, title, draft: story.draft, importNews };
  if (take) return { json, text: `The draft of “${title}” now reads:\n\n${story.draft}` };
  const { newsLines } = await import('../lock/import-report');
  const lines = importNews
    ? await newsLines(story.id, importNews)
    : ['No imported change waits in this story.'];
  return { json, text: lines.join('\n') };
}

export async function importAndReport(
  uploads: BacklogFile[],
  { dryRun, take }: ImportOptions,
): Promise<Report> {
  await warnOfOldScript();
  const files = uploads.map((upload) => ({ ...upload, take }));
  const result = await call('backlog.import', { files, dryRun }).catch(withHint);
  const { importReport } = await import('../lock/import-report');
  return importReport(result, dryRun, take !== undefined);
}

export function withImportOptions(command: Command): Command {
  return command
    .option('--dry-run', 'show what would happen, and write nothing')
    .addOption(new Option('--take <side>', 'the draft to keep where both sides changed').choices(SIDES));
}

async function run(names: string[], options: Options): Promise<Report> {
  const { column: columns, sheet, split, take, story } = options;
  if (options.keepEdited && !options.undo) throw new Failure('usage', '--keep-edited goes with --undo.');
  if (names.length > 0 === Boolean(options.undo ?? story))
    throw new Failure('usage', 'Name the files to import, or give --undo or --story without any.');
  if (options.undo) return undo(options.keepEdited);
  if (story) return settle(story, take);
  const uploads = await Promise.all(names.map(uploadOf));
  return importAndReport(
    uploads.map((upload) => ({ ...upload, columns, sheet, split })),
    options,
  );
}

export function addImportCommands(program: Command): void {
  action(
    withImportOptions(program.command('import'))
      .description('add drafts from backlog files, or update the ones imported before')
      .argument('[file...]', 'a backlog file, or - for standard input')
      .option(
        '--column <part=column>',
        `take a part from this column; repeatable (${PARTS.join(', ')})`,
        addColumn,
      )
      .option('--sheet <name>', 'the sheet of a workbook to read')
      .addOption(
        new Option('--split <mode>', 'where text is divided into stories (default: auto)').choices(SPLITS),
      )
      .addOption(
        new Option(
          '--story <story>',
          'show what an import left to choose in a story; --take chooses',
        ).conflicts(['undo', 'dryRun']),
      )
      .addOption(new Option('--undo', 'take back the last import').conflicts(['take', 'dryRun']))
      .option('--keep-edited', 'with --undo: leave the stories that were worked on since, and undo the rest')
      .addHelpText('after', HELP),
    run,
  );
}

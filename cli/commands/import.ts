import { existsSync, statSync } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { describeImport } from '../../shared/api/describe-import';
import type { Upload } from '../../shared/contract/command';
import { describePlace, Failure } from '../../shared/contract/failure';
import type { SplitMode } from '../../shared/import/entry';
import { refuseLargeFile } from '../../shared/import/limits';
import { action, call, note, readUpload } from '../host/action';
import { warnOfOldScript } from '../story/old-script';

const PARTS = ['key', 'title', 'description', 'criteria', 'actor', 'capability', 'benefit', 'tags'];
const SPLITS: SplitMode[] = ['auto', 'none', 'lines', 'paragraphs', 'headings'];

const HELP = `
It reads text and Markdown, CSV from Jira or Azure DevOps, any other CSV or xlsx sheet,
GitHub issues as JSON, and feature files. Importing again updates the drafts; it never
replaces a draft that was edited here, nor anything decided about a story.

Examples:
  amigos import backlog.md
  amigos import export.csv --column description=Notes --dry-run
  gh issue list --json number,title,body,url | amigos import -`;

interface Options {
  column?: Record<string, string[]>;
  sheet?: string;
  split?: SplitMode;
  dryRun?: boolean;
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

function withColumnHint(error: unknown): never {
  if (!(error instanceof Failure) || error.code !== 'no-columns') throw error;
  throw new Failure(error.code, `${error.message} Add --column description=COLUMN.`, error.place);
}

export function addImportCommands(program: Command): void {
  action(
    program
      .command('import')
      .description('add drafts from backlog files, or update the ones imported before')
      .argument('<file...>', 'a backlog file, or - for standard input')
      .option(
        '--column <part=column>',
        `take a part from this column; repeatable (${PARTS.join(', ')})`,
        addColumn,
      )
      .option('--sheet <name>', 'the sheet of a workbook to read')
      .addOption(
        new Option('--split <mode>', 'where text is divided into stories (default: auto)').choices(SPLITS),
      )
      .option('--dry-run', 'show what would happen, and write nothing')
      .addHelpText('after', HELP),
    async (names: string[], { column: columns, sheet, split, dryRun }: Options) => {
      const uploads = await Promise.all(names.map(uploadOf));
      const files = uploads.map((upload) => ({ ...upload, columns, sheet, split }));
      await warnOfOldScript();
      const result = await call('backlog.import', { files, dryRun }).catch(withColumnHint);
      for (const { message, ...place } of result.notes) note(`${describePlace(place)}: ${message}`);
      const rows = result.stories.map(({ id, outcome, key, title }) =>
        [dryRun && outcome === 'added' ? ' '.repeat(id.length) : id, outcome.padEnd(9), key, title]
          .filter(Boolean)
          .join('  '),
      );
      const summary = `${describeImport(result.stories)}.${dryRun ? ' Nothing was written.' : ''}`;
      return { json: result, text: [...rows, summary].join('\n') };
    },
  );
}

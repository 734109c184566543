import { Option, type Command } from 'commander';
import { Failure } from '../../shared/contract/failure';
import type { HitPolicy } from '../../shared/story/table';
import { action } from '../host/action';
import type { TableFlags } from '../tables/run';

const POLICIES: HitPolicy[] = ['unique', 'any', 'first', 'priority', 'collect', 'rule-order', 'output-order'];

const EXAMPLES = `
Exit status: 0 decided, 1 something is unspecified or in conflict, 2 a cell or the file cannot be read.

Examples:
  amigos table discounts.xlsx
  amigos table loans.dmn --name Eligibility --format csv > cases.csv
  amigos table discounts.csv --add-to STORY
  amigos table STORY --out rules.xlsx
  amigos table STORY --scenarios
  amigos table --all
  amigos rules try Discount Tier=gold Total=120`;

export function addTablesCommands(program: Command): void {
  action(
    program
      .command('table')
      .description('find what decision tables leave unspecified, and where they disagree')
      .argument('[file|story]', 'a DMN, CSV, TSV, xlsx or Markdown file, or a story’s id, title or tag')
      .addOption(
        new Option('--format <format>', 'markdown: the table with its gaps; csv: one test case a row')
          .choices(['text', 'markdown', 'csv'])
          .default('text'),
      )
      .option('--out <file>', 'save the tables as .xlsx, .csv or .dmn, which read back as the same tables')
      .option('--all', 'every story’s tables, and where stories contradict each other; exit 1 if any do')
      .option('--name <name>', 'only the table with this name; with --all, only this outcome')
      .option('--outcome <heading...>', 'the headings that are outcomes (default: the last one)')
      .addOption(
        new Option('--rules-as <way>', 'how the file is laid out (default: detected)').choices([
          'rows',
          'columns',
        ]),
      )
      .addOption(
        new Option('--hit-policy <policy>', 'what holds where a file’s rules overlap').choices(POLICIES),
      )
      .option('--add-to <story>', 'add the file’s tables to this story')
      .option('--scenarios', 'write the scenarios that the story’s columns lack')
      .option('--as <name>', 'who adds them (default: your name)')
      .addHelpText('after', EXAMPLES),
    async (source: string | undefined, flags: TableFlags, command: Command) => {
      const { json } = command.optsWithGlobals<{ json?: boolean }>();
      if (flags.all) return (await import('../tables/all')).allTables(source, { ...flags, json });
      if (source === undefined) throw new Failure('usage', 'Name a file or a story, or give --all.');
      return (await import('../tables/run')).runTable(source, flags);
    },
  );
}

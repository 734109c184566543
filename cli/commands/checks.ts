import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Option, type Command } from 'commander';
import type { CheckReport } from '../../shared/api/checks';
import type { Finding } from '../../shared/checks/finding';
import { describeFailure, describePlace, Failure } from '../../shared/contract/failure';
import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import { idTagsIn, scenarioIdsIn } from '../../shared/gherkin/id-tags';
import { plural } from '../../shared/text/plural';
import { action, call, note, readUpload, type Report } from '../host/action';

const EXAMPLES = `
Examples:
  amigos check                      every story of the workspace
  amigos check backlog.csv          stories that are not imported; needs no workspace
  amigos check features --fail-on error
  amigos check features --only weak-oracle`;

function featuresIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .flatMap((entry) => {
      const file = path.join(folder, entry.name);
      if (entry.isDirectory()) return /^(?:\.|node_modules$)/.test(entry.name) ? [] : featuresIn(file);
      return /\.feature$/i.test(entry.name) || (isMarkdownFeature(entry.name) && entry.isFile()) ? file : [];
    });
}

/** A check that passed while it left Markdown out must not start to fail, so beside other files only locked Markdown counts. */
function withoutFreeMarkdown(files: string[]): string[] {
  const isFree = (file: string): boolean =>
    isMarkdownFeature(file) && scenarioIdsIn(idTagsIn(readFileSync(file, 'utf8'))).length === 0;
  const free = files.filter(isFree);
  if (free.length === files.length) return files;
  for (const file of free)
    note(`${file}: Not checked. Name a Markdown feature file to check it, or lock it.`);
  return files.filter((file) => !free.includes(file));
}

/** Undefined when the target names a story. One that only looks like a file is read, so that the error says it is missing. */
function filesOf(target: string): string[] | undefined {
  const found = statSync(target, { throwIfNoEntry: false });
  if (!found?.isDirectory())
    return found || /^\S*[/\\]\S*$|\.[a-z]{2,7}$/i.test(target) ? [target] : undefined;
  const files = withoutFreeMarkdown(featuresIn(target));
  if (files.length > 0) return files;
  throw new Failure('not-found', 'This folder holds no feature file. Name the backlog files to check.', {
    file: target,
  });
}

function describe({ file, line, severity, check, message, fix }: Finding): string {
  return `${describePlace({ file: file ?? '', line: line ?? undefined })}: ${severity} ${check}\n  ${message}\n  ${fix}\n`;
}

function summaryOf({ findings, checked }: CheckReport): string {
  const errors = findings.filter(({ severity }) => severity === 'error').length;
  const found =
    findings.length === 0
      ? 'No findings'
      : `${plural(errors, 'error')} and ${plural(findings.length - errors, 'warning')}`;
  const stories = plural(checked.stories, 'story', 'stories');
  const scenarios = plural(checked.scenarios, 'scenario');
  return `${found} in ${checked.scenarios === 0 ? stories : checked.stories === 0 ? scenarios : `${stories} and ${scenarios}`}.`;
}

async function check(
  targets: string[],
  { failOn, only }: { failOn: Finding['severity']; only?: string[] },
): Promise<Report> {
  const named = targets.map((target) => ({ target, files: filesOf(target) }));
  const report = await call('checks.run', {
    stories: named.flatMap(({ target, files }) => (files ? [] : target)),
    files: [...new Set(named.flatMap(({ files = [] }) => files))].map(readUpload),
    only,
  });
  for (const failure of report.unreadable) note(`amigos: ${describeFailure(failure)}`);
  const unread =
    report.unreadable.length > 0 ? [`${plural(report.unreadable.length, 'file')} could not be read.`] : [];
  const fails = report.findings.some(({ severity }) => severity === 'error' || failOn === 'warning');
  return {
    json: report,
    text: [...report.findings.map(describe), summaryOf(report), ...unread].join('\n'),
    status: report.unreadable.length > 0 ? 2 : fails ? 1 : 0,
  };
}

export function addChecksCommands(program: Command): void {
  action(
    program
      .command('check')
      .description('run the built-in checks on stories, backlog files and feature files; writes nothing')
      .argument('[story-or-file...]', 'a story, a backlog or feature file, or a folder of feature files')
      .addOption(
        new Option('--fail-on <severity>', 'the least severity that exits 1')
          .choices(['warning', 'error'])
          .default('warning'),
      )
      .option('--only <ids>', 'report only these checks, separated by commas', (ids) =>
        ids.split(',').map((id) => id.trim()),
      )
      .addHelpText('after', EXAMPLES),
    check,
  );
}

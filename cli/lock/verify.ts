import path from 'node:path';
import { Option, type Command } from 'commander';
import type { VerifyOptions } from '../../core/gate/verify';
import { TASK_KINDS } from '../../shared/lock/problem';
import { action, type Report } from '../host/action';
import type { FORMATS } from './formats';

const HELP = `
Kinds of task:
  implement  production code, approved specs, and step code that only gains lines
  refactor   production code only
  coverage   specs only
  dsl        specs and step code`;

type Options = VerifyOptions & { format: keyof typeof FORMATS };

// The gate is called directly, since the dispatcher would load libraries that it has no use for.
async function runVerify({ format, ...options }: Options): Promise<Report> {
  const [{ verifyFrom }, { Repository }, { waitingNotices }, { FORMATS }] = await Promise.all([
    import('../../core/gate/verify'),
    import('../../core/gate/repository'),
    import('../../core/approvals/waiting/notices'),
    import('./formats'),
  ]);
  const { root, verdict, records } = verifyFrom(process.cwd(), options);
  if (records) verdict.notices.push(...(await waitingNotices(root, records)));
  const text = FORMATS[format](verdict, (file) =>
    path.posix.join(Repository.around(root)?.prefix ?? '', file),
  );
  return { json: verdict, text, status: verdict.ok ? 0 : 1 };
}

export function addVerifyCommand(program: Command): void {
  action(
    program
      .command('verify')
      .description('check that every locked scenario still says what was approved')
      .option('--staged', 'judge the git index, not the working tree')
      .option('--base <ref>', 'also require that an approver at this git ref signed what the branch changes')
      .addOption(
        new Option('--kind <kind>', 'with --base: limit what the task may change').choices(TASK_KINDS),
      )
      .addOption(
        new Option('--format <format>', 'how to report')
          .choices(['text', 'json', 'junit', 'github'])
          .default('text'),
      )
      .addHelpText('after', HELP),
    runVerify,
  );
}

import { realpathSync } from 'node:fs';
import path from 'node:path';
import { Command } from 'commander';
import { workspaceAround } from '../../core/gate/root';
import { workspacesAround } from '../../core/hooks/agent/places';
import { version } from '../../package.json';
import { Failure } from '../../shared/contract/failure';
import { briefRequest, declareBriefNew, raisedReport, type BriefNewFlags } from '../briefs/brief-new';
import { action, type Report } from '../host/action';
import { runCommands } from '../host/run-commands';
import { addVerifyCommand } from '../lock/verify';
import { addHookCommand } from './hook-command';

/** The workspace that the script stands in. A copy elsewhere, as in CI, works on the current folder. */
function homeOf(script: string): string | undefined {
  const real = realpathSync.native(script);
  // The outermost, since a pointer to docs/specs does not make a workspace of docs.
  return workspacesAround(path.dirname(real)).findLast(({ root, script }) => path.join(root, script) === real)
    ?.root;
}

function rootFrom(home: string | undefined): string {
  const root = home ?? workspaceAround(process.cwd());
  if (!root) throw new Failure('no-workspace', `There is no workspace in ${process.cwd()} or above it.`);
  return root;
}

async function raise(home: string | undefined, story: string, flags: BriefNewFlags): Promise<Report> {
  const request = briefRequest(story, flags);
  const { raiseIn } = await import('./briefs-in');
  return raisedReport(await raiseIn(rootFrom(home), request));
}

export async function runGate(argv: string[]): Promise<void> {
  const home = homeOf(argv[1] ?? '');
  const program = new Command('node gate.cjs')
    .description('The gate of Three Amigos: it checks the approved scenarios, and raises and lists briefs.')
    .version(version);
  await runCommands(program, argv, () => {
    addVerifyCommand(program);
    addHookCommand(program);
    const brief = program.command('brief').description('ask the team a question, and see what was asked');
    action(declareBriefNew(brief), (story: string, flags: BriefNewFlags) => raise(home, story, flags));
    action(
      brief
        .command('list')
        .description('the briefs of the checkout and of fetched branches')
        .argument('[story]', 'only this story’s briefs')
        .option('--open', 'only those that wait for somebody'),
      async (story: string | undefined, { open }: { open?: boolean }) =>
        (await import('./briefs-in')).listIn(rootFrom(home), story, open),
    );
    // Git starts a hook at the top of the repository, which may hold several workspaces.
    program.hook('preAction', (_program, command) => {
      if (home && command.name() === 'verify') process.chdir(home);
    });
  });
}

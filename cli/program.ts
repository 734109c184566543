import { Command, CommanderError } from 'commander';
import product from '../package.json';
import { Failure, failureOf } from '../shared/contract/failure';
import { addWorkspaceCommands } from './commands/workspace';
import { addServeCommands } from './commands/serve';
import { addBacklogCommands } from './commands/backlog';
import { addChecksCommands } from './commands/checks';
import { addPersonasCommands } from './commands/personas';
import { addStoryCommands } from './commands/story';
import { addTablesCommands } from './commands/tables';
import { addLockCommands } from './commands/lock';
import { addGuardCommands } from './commands/guard';
import { addBriefsCommands } from './commands/briefs';
import { addEvidenceCommands } from './commands/evidence';

const EPILOGUE = `
Commands work on the workspace at or above the current folder.
Exit status: 0 fine, 1 the check found problems, 2 could not run.

From a draft to a locked feature file:
  amigos init
  amigos refine story.md --offline
  amigos status STORY
  amigos approve STORY
  amigos export
  amigos verify`;

export async function runProgram(argv: string[]): Promise<void> {
  // A reader that stops early, such as head, is no failure.
  process.stdout.on('error', () => undefined);
  const program = new Command('amigos')
    .description(product.description)
    .version(product.version)
    .option('--json', 'print one JSON document')
    .showHelpAfterError('Add --help to see how to use it.')
    .addHelpText('after', EPILOGUE)
    .exitOverride();
  addWorkspaceCommands(program);
  addServeCommands(program);
  addBacklogCommands(program);
  addChecksCommands(program);
  addPersonasCommands(program);
  addStoryCommands(program);
  addTablesCommands(program);
  addLockCommands(program);
  addGuardCommands(program);
  addBriefsCommands(program);
  addEvidenceCommands(program);
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    if (argv.includes('--json'))
      console.log(JSON.stringify({ error: failureOf(new Failure('usage', error.message)) }));
    process.exitCode = 2;
  }
}

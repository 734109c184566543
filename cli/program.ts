import { Command } from 'commander';
import product from '../package.json';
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
import { addReportCommands } from './commands/report';
import { runCommands } from './run-commands';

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

export function runProgram(argv: string[]): Promise<void> {
  const program = new Command('amigos')
    .description(product.description)
    .version(product.version)
    .addHelpText('after', EPILOGUE);
  return runCommands(program, argv, () => {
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
    addReportCommands(program);
  });
}

import { Command } from 'commander';
import { keepErrorLog } from '../core/workspace/error-log';
import product from '../package.json';
import { nodeHost } from './host/node-host';
import { runCommands } from './host/run-commands';

// A command loads only its own group; help and unknown names load them all.
const GROUPS: Record<string, () => Promise<(program: Command) => void>> = {
  init: async () => (await import('./commands/workspace')).addWorkspaceCommands,
  serve: async () => (await import('./commands/serve')).addServeCommands,
  import: async () => (await import('./commands/import')).addImportCommands,
  tracker: async () => (await import('./commands/trackers')).addTrackersCommands,
  check: async () => (await import('./commands/checks')).addChecksCommands,
  'refine models': async () => (await import('./commands/personas')).addPersonasCommands,
  'status accept reject answer': async () => (await import('./commands/story')).addStoryCommands,
  'attach detach sources code': async () => (await import('./commands/sources')).addSourcesCommands,
  table: async () => (await import('./commands/tables')).addTablesCommands,
  rules: async () => (await import('./commands/rules')).addRulesCommands,
  'approve export lock verify amend restore retire key': async () =>
    (await import('./commands/lock')).addLockCommands,
  'hook install-hooks merge-driver': async () => (await import('./commands/hooks')).addHooksCommands,
  mcp: async () => (await import('./commands/mcp')).addMcpCommands,
  'brief hand-off': async () => (await import('./commands/briefs')).addBriefsCommands,
  'prove evidence': async () => (await import('./commands/evidence')).addEvidenceCommands,
  report: async () => (await import('./commands/report')).addReportCommands,
};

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
  keepErrorLog(nodeHost('cli'), 'amigos');
  const own = Object.entries(GROUPS).find(([names]) => names.split(' ').includes(argv[2] ?? ''))?.[1];
  const groups = await Promise.all((own ? [own] : Object.values(GROUPS)).map((load) => load()));
  const program = new Command('amigos')
    .description(product.description)
    .version(product.version)
    .addHelpText('after', EPILOGUE);
  await runCommands(program, argv, () => groups.forEach((add) => add(program)));
}

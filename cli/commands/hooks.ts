import { Option, type Command } from 'commander';
import { commitNotice, LAYERS, type Layer, type SetUp, type SetUpChange } from '../../shared/hooks/set-up';
import { addHookCommand } from '../gate-script/hook-command';
import { action, call } from '../host/action';

const INSTALL_HELP = `
The hooks and jobs run one script, gate.cjs in the specs folder, which needs only Node.
Commit it with the other files. Running this again updates them.

An agent gets an entry for “amigos mcp” and, except Cursor, a hook before its edits.
Without --only, that is Claude Code and each agent of which the repository shows signs.

Examples:
  amigos install-hooks --dry-run
  amigos install-hooks --only git claude codex
  amigos install-hooks --undo`;

const DONE = { create: 'Created', update: 'Updated', delete: 'Deleted', move: 'Moved' };

async function describeChange(
  { file, action, to, before, after }: SetUpChange,
  dryRun: boolean,
): Promise<string> {
  const heading = `${dryRun ? `Would ${action}` : DONE[action]} ${file}${to ? ` to ${to}` : ''}`;
  if (!dryRun || before === undefined || after === undefined) return heading;
  const { structuredPatch } = await import('diff');
  const { hunks } = structuredPatch(file, file, before, after, '', '', { context: 2 });
  return [heading, ...hunks.flatMap(({ lines }) => lines.map((line) => `    ${line}`))].join('\n');
}

async function describeSetUp({ changes, notices }: SetUp, undo: boolean, dryRun: boolean): Promise<string> {
  const lines = await Promise.all(changes.map((change) => describeChange(change, dryRun)));
  if (changes.length === 0) lines.push(undo ? 'There is nothing to remove.' : 'There is nothing to change.');
  else if (!dryRun && !undo) lines.push('', ...commitNotice(changes));
  return [...lines, ...notices].join('\n');
}

function addMergeDriver(program: Command): void {
  const driver = program
    .command('merge-driver')
    .description('for git: merge a story, feature file or hand-off page item by item; see install-hooks')
    .argument('<base>', 'the common ancestor’s version (%O)')
    .argument('<ours>', 'this branch’s version, which the result replaces (%A)')
    .argument('<theirs>', 'the other branch’s version (%B)')
    .argument('<path>', 'the file’s place in the repository (%P)');
  action(driver, async (base: string, ours: string, theirs: string, file: string) => {
    const { mergeFile } = await import('../../core/sharing/merge-driver/merge-file');
    const merged = await mergeFile(file, { base, ours, theirs });
    const text = merged ? `Merged ${file} item by item.` : `${file} cannot be merged item by item.`;
    return { json: { file, merged }, text, status: merged ? 0 : 1 };
  });
}

export function addHooksCommands(program: Command): void {
  addHookCommand(program);
  addMergeDriver(program);
  action(
    program
      .command('install-hooks')
      .description(
        'set up the gate in git, coding agents and CI, the agents’ MCP server, and a merge driver for stories',
      )
      .option('--dry-run', 'show what would be written, and write nothing')
      .option('--undo', 'remove what this command wrote')
      .addOption(new Option('--only <layers...>', 'just these layers').choices(LAYERS))
      .addHelpText('after', INSTALL_HELP),
    async ({ undo = false, dryRun = false, only }: { undo?: boolean; dryRun?: boolean; only?: Layer[] }) => {
      const setUp = await call('guard.install', { undo, dryRun, only });
      return { json: setUp, text: await describeSetUp(setUp, undo, dryRun) };
    },
  );
}

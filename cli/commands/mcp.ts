import path from 'node:path';
import type { Command } from 'commander';
import { nodeHost } from '../host/node-host';

const HELP = `
A coding agent starts this command itself; “amigos install-hooks” writes the entry that tells it to.
It works on the workspace at or above that folder. An agent can read and propose, and never decide.`;

export function addMcpCommands(program: Command): void {
  program
    .command('mcp')
    .description('serve the workspace to a coding agent: MCP on standard input and output')
    .argument('[folder]', 'where to look for the workspace (default: the current folder)')
    .addHelpText('after', HELP)
    .action(async (folder: string | undefined) => {
      const [{ serveStdio }, { createServer }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../mcp/server'),
      ]);
      serveStdio(() => createServer({ ...nodeHost('cli'), folder: path.resolve(folder ?? '') }));
    });
}

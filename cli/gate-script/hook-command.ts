import type { Command } from 'commander';

const HELP = `
Reads an event of Claude Code, Codex, Gemini CLI or Copilot from standard input.
Exit status 2 denies the tool call and gives the reason on standard error;
silence lets it go on.

Example:
  echo '{"tool_name":"Bash","tool_input":{"command":"rm -r features"}}' | amigos hook`;

/** A bare `hook` never gets this far: both entry points run it at once. */
export function addHookCommand(program: Command): void {
  program
    .command('hook')
    .description('the gate as a coding agent’s hook before a tool call')
    .addHelpText('after', HELP)
    .action(async () => (await import('./run-hook')).runHook());
}

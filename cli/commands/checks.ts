import type { Command } from 'commander';

export function addChecksCommands(_program: Command): void {
  return;
}

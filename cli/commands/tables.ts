import type { Command } from 'commander';

export function addTablesCommands(_program: Command): void {
  return;
}

import type { Command } from 'commander';

export function addBacklogCommands(_program: Command): void {
  return;
}

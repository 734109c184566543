import type { Command } from 'commander';

export function addGuardCommands(_program: Command): void {
  return;
}

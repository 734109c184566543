import type { Command } from 'commander';

export function addBriefsCommands(_program: Command): void {
  return;
}

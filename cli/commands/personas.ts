import type { Command } from 'commander';

export function addPersonasCommands(_program: Command): void {
  return;
}

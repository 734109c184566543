import type { Command } from 'commander';

export function addStoryCommands(_program: Command): void {
  return;
}

import type { Command } from 'commander';
import { addVerifyCommand } from './lock-verify';

export function addLockCommands(program: Command): void {
  addVerifyCommand(program);
}

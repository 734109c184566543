// `amigos verify` runs on every commit and in every build, so it too has a bundle of its own.
import { Command } from 'commander';
import { runCommands } from './host/run-commands';
import { addVerifyCommand } from './lock/verify';

const program = new Command('amigos');
void runCommands(program, process.argv, () => addVerifyCommand(program));

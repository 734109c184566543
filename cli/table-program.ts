// `amigos table` has a CommonJS bundle of its own, which starts sooner than a graph of modules does.
import { setFlagsFromString } from 'node:v8';
import { Command } from 'commander';
import { addTablesCommands } from './commands/tables';
import { runCommands } from './host/run-commands';

// The run is so short that optimised code is worth more early than thorough.
setFlagsFromString('--no-turbo-inlining');

const program = new Command('amigos');
void runCommands(program, process.argv, () => addTablesCommands(program));

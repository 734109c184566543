import { CommanderError, type Command } from 'commander';
import { Failure, failureOf } from '../../shared/contract/failure';

/** Runs a command line. `addCommands` is called once the settings that they inherit are made. */
export async function runCommands(program: Command, argv: string[], addCommands: () => void): Promise<void> {
  // A reader that stops early, such as head, is no failure.
  process.stdout.on('error', () => undefined);
  program
    .option('--json', 'print one JSON document')
    .showHelpAfterError('Add --help to see how to use it.')
    .exitOverride();
  addCommands();
  try {
    await program.parseAsync(argv);
  } catch (error) {
    if (!(error instanceof CommanderError)) throw error;
    if (error.exitCode === 0) return;
    if (argv.includes('--json'))
      console.log(JSON.stringify({ error: failureOf(new Failure('usage', error.message)) }));
    process.exitCode = 2;
  }
}

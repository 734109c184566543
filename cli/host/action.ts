import { readFileSync } from 'node:fs';
import type { Command } from 'commander';
import { fileFailure } from '../../core/files/file-failure';
import type { Call } from '../../shared/api/commands';
import type { Upload } from '../../shared/contract/command';
import { describeFailure, failureOf, type FailureData } from '../../shared/contract/failure';

export interface Report {
  /** Printed with --json. */
  json: unknown;
  /** Printed for people. */
  text: string;
  /** 1 when a check found problems, 2 when a part could not run. */
  status?: 0 | 1 | 2;
}

// Text from a story or a model must not drive the terminal.
function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, '');
}

/** Progress and notices go to standard error, which keeps --json output one document. */
export function note(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

let connection: Promise<Call> | undefined;

/** Calls core, which is loaded on first use. */
export const call: Call = async (name, input, options) => {
  connection ??= import('./connect').then(({ connect }) => connect());
  return (await connection)(name, input, options);
};

/** Aborts on Ctrl-C, so that a long command can clean up before it ends. */
export function interruption(): AbortSignal {
  const controller = new AbortController();
  // A second signal ends it at once, but through exit(), so that exit handlers still stop child processes.
  for (const name of ['SIGINT', 'SIGTERM', 'SIGHUP'])
    process.on(name, () => (controller.signal.aborted ? process.exit(2) : controller.abort()));
  return controller.signal;
}

export function readUpload(file: string): Upload {
  try {
    return { name: file, base64: readFileSync(file).toString('base64') };
  } catch (error) {
    throw fileFailure(error, 'read', file);
  }
}

function printFailure(failure: FailureData, json: boolean): void {
  if (json) process.stdout.write(`${JSON.stringify({ error: failure }, null, 2)}\n`);
  note(`amigos: ${describeFailure(failure)}`);
  process.exitCode = 2;
}

/** Gives a command its --json option, its output and its exit status. `run` takes what commander passes. */
export function action<Args extends unknown[]>(
  command: Command,
  run: (...args: Args) => Promise<Report>,
): void {
  command.option('--json', 'print one JSON document').action(async (...args: unknown[]) => {
    const json = Boolean(command.optsWithGlobals<{ json?: boolean }>().json);
    try {
      const report = await run(...(args as Args));
      const output = json ? JSON.stringify(report.json, null, 2) : printable(report.text);
      if (output) process.stdout.write(output.endsWith('\n') ? output : `${output}\n`);
      process.exitCode = report.status ?? 0;
    } catch (error) {
      printFailure(failureOf(error, command.name()), json);
    }
  });
}

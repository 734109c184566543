import { execFile } from 'node:child_process';
import path from 'node:path';

const WAIT_MS = 5000;

/** An app started from a dock or a menu lacks the PATH of the user's shell, where git's helpers and the team's runner are. */
export function adoptShellPath(): void {
  const { SHELL: shell, TERM: terminal, PATH: own = '' } = process.env;
  if (process.platform === 'win32' || terminal || !shell) return;
  execFile(shell, ['-ilc', 'echo; env'], { timeout: WAIT_MS, killSignal: 'SIGKILL' }, (_error, output) => {
    const theirs = /^PATH=(.+)$/m.exec(output)?.[1];
    if (theirs)
      process.env.PATH = [...new Set([theirs, own].join(path.delimiter).split(path.delimiter))].join(
        path.delimiter,
      );
  }).stdin?.end();
}

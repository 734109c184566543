import { spawn, spawnSync } from 'node:child_process';
import { findProgram } from '../git/git-program';

const KEPT_OUTPUT = 200_000;
const GRACE_MS = 1_500;
const WINDOWS = process.platform === 'win32';

export interface Finished {
  /** Null when it was stopped. */
  exitCode: number | null;
  timedOut: boolean;
  seconds: number;
  /** The start and the end of what it printed. */
  output: string;
}

interface Options {
  cwd: string;
  env: NodeJS.ProcessEnv;
  timeoutSeconds: number;
  signal: AbortSignal;
  /** Takes standard output, which then stays out of `output`. */
  onStdout?: (chunk: Buffer) => void;
}

/** What a system tool prints, or nothing where it is not installed. */
function runTool(name: string, args: string[]): string {
  const program = findProgram(name);
  return (program && spawnSync(program, args, { encoding: 'utf8', windowsHide: true }).stdout) ?? '';
}

/** A child that made a session of its own, as a browser or a server may, is out of the group's reach. */
function descendants(root: number): number[] {
  const table = runTool('ps', ['-A', '-o', 'pid=', '-o', 'ppid=']);
  const pairs = [...table.matchAll(/(\d+)\s+(\d+)/g)].map(
    ([, pid, parent]) => [Number(pid), Number(parent)] as const,
  );
  const family = new Set([root]);
  for (const member of family) for (const [pid, parent] of pairs) if (parent === member) family.add(pid);
  return [...family].slice(1);
}

function send(pids: number[], signal: NodeJS.Signals): void {
  for (const pid of pids) {
    try {
      process.kill(pid, signal);
    } catch {
      // It has ended already.
    }
  }
}

function after(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms).unref());
}

/** Runs a command line in the system's shell. Whatever it started has been stopped by the time this settles. */
export async function runCommand(command: string, options: Options): Promise<Finished> {
  const { cwd, env, timeoutSeconds, signal, onStdout } = options;
  signal.throwIfAborted();
  const started = Date.now();
  const child = spawn(command, {
    cwd,
    env,
    shell: true,
    detached: !WINDOWS,
    windowsHide: true,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  const keep = (chunk: string): void => {
    output += chunk;
    if (output.length > 2 * KEPT_OUTPUT)
      output = `${output.slice(0, KEPT_OUTPUT / 2)}\n${output.slice(-KEPT_OUTPUT / 2)}`;
  };
  child.stderr.setEncoding('utf8').on('data', keep);
  if (onStdout) child.stdout.on('data', onStdout);
  else child.stdout.setEncoding('utf8').on('data', keep);

  let strays: number[] = [];
  const kill = (how: NodeJS.Signals): void => {
    if (!child.pid) return;
    const running = child.exitCode === null && child.signalCode === null;
    if (WINDOWS) {
      if (running) runTool('taskkill', ['/pid', String(child.pid), '/t', '/f']);
      return;
    }
    if (running) strays = [...strays, ...descendants(child.pid)];
    send([-child.pid, ...strays], how);
  };
  const killNow = (): void => kill('SIGKILL');
  let lastResort: NodeJS.Timeout | undefined;
  const stop = (): void => {
    kill('SIGTERM');
    lastResort ??= setTimeout(killNow, GRACE_MS);
  };
  let timedOut = false;
  const limit = setTimeout(() => {
    timedOut = true;
    stop();
  }, timeoutSeconds * 1000);
  signal.addEventListener('abort', stop);
  process.prependListener('exit', killNow);

  const closed = new Promise((resolve) => child.on('close', resolve));
  try {
    const exitCode = await new Promise<number | null>((resolve, reject) =>
      child.on('exit', resolve).on('error', reject),
    );
    clearTimeout(limit);
    // What the shell left behind gets a moment to end cleanly. It may hold the pipes open for ever.
    kill('SIGTERM');
    await Promise.race([closed, after(GRACE_MS)]);
    signal.throwIfAborted();
    return {
      exitCode: timedOut ? null : exitCode,
      timedOut,
      seconds: Math.round((Date.now() - started) / 100) / 10,
      output,
    };
  } finally {
    killNow();
    clearTimeout(limit);
    clearTimeout(lastResort);
    signal.removeEventListener('abort', stop);
    process.off('exit', killNow);
    child.stdout.destroy();
    child.stderr.destroy();
  }
}

/** Puts a path in a placeholder's stead, quoted to suit the quotes that stand around the placeholder. */
export function withPath(command: string, placeholder: string, file: string): string {
  const pieces = command.split(placeholder);
  if (/^[\w./\\:-]+$/.test(file)) return pieces.join(file);
  const quoted = WINDOWS ? `"${file}"` : `'${file.replaceAll("'", `'\\''`)}'`;
  return pieces.reduce((line, piece) => {
    const open = /["']/.exec(line.replace(/\\.|'[^']*'|"(?:[^"\\]|\\.)*"|(["']).*/gs, '$1'))?.[0] ?? '';
    return line + open + quoted + open + piece;
  });
}

import { spawn, spawnSync } from 'node:child_process';
import { Failure } from '../../shared/contract/failure';
import { errorCode } from '../files/file-failure';
import { gitFailure } from './git-failure';
import { gitProgram } from './git-program';

const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Nobody asked for this, so git may use stored credentials but must not ask for any. */
  unattended?: boolean;
  /** Hears what git says while it works. Such a long run is stopped whole, with its transport. */
  onProgress?: (said: string) => void;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
}

/** Git speaks English, since its words are matched, and takes no lock that would get in the user's way. */
function environment(extra?: Record<string, string>): NodeJS.ProcessEnv {
  // A repository's hooks inherit this, and must not get a tracker's token.
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('AMIGOS_TOKEN_'));
  return { ...Object.fromEntries(inherited), GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C', ...extra };
}

function stopGroup(leader: number): void {
  try {
    process.kill(-leader);
  } catch {
    // All of them have ended.
  }
}

/** Runs the installed git without a shell. It never waits for a password on a terminal. */
export function runGit(
  cwd: string,
  args: string[],
  { input, env, signal, unattended, onProgress }: GitOptions = {},
): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    // Without a terminal of its own, ssh cannot ask for a passphrase there.
    const detached = (unattended || onProgress !== undefined) && process.platform !== 'win32';
    const child = spawn(gitProgram(), args, {
      cwd,
      env: environment({ GIT_TERMINAL_PROMPT: '0', ...(unattended && NO_PROMPTS), ...env }),
      detached,
      signal,
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => {
      stderr.push(chunk);
      onProgress?.(chunk.toString());
    });
    child.on('error', (error) => {
      // Git's transport outlives it, and would keep a hanging connection and these pipes open.
      child.stdout.destroy();
      child.stderr.destroy();
      if (detached && child.pid) stopGroup(child.pid);
      reject(
        errorCode(error) === 'ENOENT'
          ? new Failure('no-git', 'This needs git, which is not installed.')
          : error,
      );
    });
    child.on('close', (status) => {
      resolve({
        status: status ?? 1,
        stdout: Buffer.concat(stdout),
        stderr: Buffer.concat(stderr).toString(),
      });
    });
    // Git may exit before it has read its input; its status tells why.
    child.stdin.on('error', () => undefined).end(input);
  });
}

/** For local reads by code that cannot wait. */
export function runGitSync(
  cwd: string,
  args: string[],
  { input, env }: Pick<GitOptions, 'input' | 'env'> = {},
): GitResult {
  const options = { cwd, env: environment(env), input, maxBuffer: Infinity, windowsHide: true };
  const { status, stdout, stderr, error } = spawnSync(gitProgram(), args, options);
  return { status: status ?? 1, stdout: stdout ?? Buffer.alloc(0), stderr: String(stderr ?? error) };
}

/** Git's output, or a failure in plain words where the cause is a known one. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const { status, stdout, stderr } = await runGit(cwd, args, options);
  if (status === 0) return stdout.toString();
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg)) ?? 'run';
  throw gitFailure(command, stderr.trim() ? stderr : stdout.toString());
}

/** Git's output, or undefined when git says no. */
export async function ask(cwd: string, args: string[]): Promise<string | undefined> {
  const { status, stdout } = await runGit(cwd, args);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

import { spawn } from 'node:child_process';
import { Failure } from '../../shared/contract/failure';
import { errorCode } from '../files/file-failure';
import { gitProgram } from './git-program';

const NO_PROMPTS = { GIT_ASKPASS: '', SSH_ASKPASS_REQUIRE: 'never', GCM_INTERACTIVE: 'never' };

export interface GitOptions {
  input?: string | Uint8Array;
  env?: Record<string, string>;
  signal?: AbortSignal;
  /** Nobody asked for this, so git may use stored credentials but must not ask for any. */
  unattended?: boolean;
}

export interface GitResult {
  status: number;
  stdout: Buffer;
  stderr: string;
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
  { input, env, signal, unattended }: GitOptions = {},
): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    const quiet = { GIT_TERMINAL_PROMPT: '0', GIT_OPTIONAL_LOCKS: '0', LC_ALL: 'C' };
    // Without a terminal of its own, ssh cannot ask for a passphrase there.
    const detached = unattended && process.platform !== 'win32';
    const child = spawn(gitProgram(), args, {
      cwd,
      env: { ...process.env, ...quiet, ...(unattended && NO_PROMPTS), ...env },
      detached,
      signal,
      windowsHide: true,
    });
    const stdout: Buffer[] = [];
    const stderr: Buffer[] = [];
    child.stdout.on('data', (chunk: Buffer) => stdout.push(chunk));
    child.stderr.on('data', (chunk: Buffer) => stderr.push(chunk));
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

/** Git's output, or a failure in git's own words. */
export async function git(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  const { status, stdout, stderr } = await runGit(cwd, args, options);
  if (status !== 0)
    throw new Failure('git-failed', `git ${args[0]} failed: ${stderr.trim() || stdout.toString().trim()}`);
  return stdout.toString();
}

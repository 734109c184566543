import { Failure } from '../../shared/contract/failure';
import { runGit, type GitOptions } from './git';
import { gitFailure } from './git-failure';

// Just under the time between background fetches, so that one that hangs is reported before the next replaces it.
const NETWORK_MS = 115_000;

/** The remote may or may not have done what it was asked. */
export class NoAnswer extends Failure {
  constructor() {
    super('unreachable', 'The remote did not answer in time.');
  }
}

/** Git's output, or a failure in plain words where the cause is a known one. */
export async function gitPlainly(root: string, args: string[], options?: GitOptions): Promise<string> {
  const { status, stdout, stderr } = await runGit(root, args, options);
  if (status !== 0) throw gitFailure(args[0] ?? 'run', stderr.trim() ? stderr : stdout.toString());
  return stdout.toString();
}

/** Git's output, or undefined when git says no. */
export async function ask(root: string, args: string[]): Promise<string | undefined> {
  const { status, stdout } = await runGit(root, args);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** Talks to a remote, and gives up on one that never answers. Returns git's account of it. */
export async function gitOverNetwork(
  root: string,
  args: string[],
  options: GitOptions = {},
): Promise<string> {
  options.signal?.throwIfAborted();
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), NETWORK_MS);
  const signal = AbortSignal.any([patience.signal, options.signal ?? []].flat());
  try {
    const { status, stdout, stderr } = await runGit(root, args, { ...options, signal });
    // A pre-push hook may give its reason on standard output.
    if (status !== 0) throw gitFailure(args[0] ?? 'run', stdout.toString() + stderr);
    return stderr;
  } catch (error) {
    throw patience.signal.aborted ? new NoAnswer() : error;
  } finally {
    clearTimeout(timer);
  }
}

/** Where the workspace lies in its repository: empty, or a path that ends in a slash. */
export async function prefixOf(root: string): Promise<string> {
  const { status, stdout, stderr } = await runGit(root, ['rev-parse', '--show-prefix']);
  if (status === 0) return stdout.toString().replace(/\n$/, '');
  throw new Failure(
    'no-repository',
    /not a git repository/.test(stderr)
      ? 'This folder is not a git repository, so its files stay on this computer.'
      : `Git will not open this folder:\n${stderr.trim()}`,
  );
}

export function isWithoutGit(error: unknown): error is Failure & { code: 'no-git' | 'no-repository' } {
  return error instanceof Failure && (error.code === 'no-git' || error.code === 'no-repository');
}

export async function remotesOf(root: string): Promise<string[]> {
  return ((await ask(root, ['remote'])) ?? '').split('\n').filter(Boolean);
}

export function currentBranch(root: string): Promise<string | undefined> {
  return ask(root, ['branch', '--show-current']).then((name) => name || undefined);
}

/** Undefined before the first commit. */
export function headCommit(root: string): Promise<string | undefined> {
  return ask(root, ['rev-parse', '-q', '--verify', 'HEAD']);
}

export async function countCommits(root: string, range: string[]): Promise<number> {
  return Number((await ask(root, ['rev-list', '--count', ...range, '--'])) ?? 0);
}

export interface RemoteBranch {
  /** Such as `origin/main`. */
  name: string;
  remote: string;
  branch: string;
  commit: string;
}

/** Fetched branches, most recent first. `filters` are options of `git for-each-ref`. */
export async function remoteBranches(root: string, filters: string[] = []): Promise<RemoteBranch[]> {
  const format = '--format=%(objectname) %(refname:lstrip=2) %(symref)';
  const [listed, remotes] = await Promise.all([
    ask(root, ['for-each-ref', '--sort=-committerdate', format, ...filters, 'refs/remotes']),
    remotesOf(root),
  ]);
  return (listed ?? '').split('\n').flatMap((line) => {
    const [commit = '', name = '', alias] = line.split(' ');
    const remote = remotes.find((candidate) => name.startsWith(`${candidate}/`));
    return remote && !alias ? { name, remote, branch: name.slice(remote.length + 1), commit } : [];
  });
}

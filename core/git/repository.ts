import { Failure } from '../../shared/contract/failure';
import { runGit, type GitOptions } from './git';

const NETWORK_MS = 120_000;

const CAUSES: [RegExp, string, string][] = [
  [
    /Please tell me who you are|unable to auto-detect email|empty ident name|no email was given/,
    'no-identity',
    'Git does not know your name and email address yet. Set user.name and user.email in git, then try again.',
  ],
  [
    /Authentication failed|could not read (Username|Password)|Permission denied \(|terminal prompts disabled|Host key verification|error: 40[13]/,
    'not-signed-in',
    'The remote did not let git in. Sign in once with your usual git program, then try again.',
  ],
  [
    /Could not resolve host|unable to access|Could not read from remote|does not appear to be a git repository/,
    'unreachable',
    'The remote could not be reached. Check your connection, then try again.',
  ],
  [
    /\[rejected\]|cannot lock ref .* but expected/,
    'behind',
    'The remote has changes that you do not have yet. Pull first, then push.',
  ],
  [
    /index\.lock/,
    'busy',
    'Another git program is working in this repository. Try again when it has finished.',
  ],
];

function explain(action: string, said: string): Failure {
  const [, code, message] = CAUSES.find(([pattern]) => pattern.test(said)) ?? [];
  if (code && message) return new Failure(code, message);
  if (/would be overwritten by/.test(said)) {
    const files = [...said.matchAll(/^\s+(\S.*)$/gm)].map(([, file]) => file).join(', ');
    return new Failure(
      'uncommitted',
      `Nothing was changed, because this work is not committed yet: ${files}.`,
    );
  }
  const words = said.replace(/^hint:.*\n?/gm, '').trim();
  if (/\[remote rejected\]/.test(said)) {
    const advice = 'The remote refused the push. If the branch is protected, use a new branch.';
    return new Failure('refused', `${advice}\n${words}`);
  }
  return new Failure('git-failed', `Git could not ${action}:\n${words}`);
}

/** Git's output, or a failure in plain words where the cause is a known one. */
export async function gitPlainly(root: string, args: string[], options?: GitOptions): Promise<string> {
  const { status, stdout, stderr } = await runGit(root, args, options);
  if (status !== 0) throw explain(args[0] ?? 'run', stderr.trim() ? stderr : stdout.toString());
  return stdout.toString();
}

/** Git's output, or undefined when git says no. */
export async function ask(root: string, args: string[]): Promise<string | undefined> {
  const { status, stdout } = await runGit(root, args);
  return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
}

/** Talks to a remote, and gives up on one that never answers. */
export async function gitOverNetwork(root: string, args: string[], options: GitOptions = {}): Promise<void> {
  const stop = new AbortController();
  const abort = (): void => stop.abort();
  const timer = setTimeout(abort, NETWORK_MS);
  options.signal?.throwIfAborted();
  options.signal?.addEventListener('abort', abort);
  try {
    await gitPlainly(root, args, { ...options, signal: stop.signal });
  } catch (error) {
    if (!stop.signal.aborted || options.signal?.aborted) throw error;
    throw new Failure('unreachable', 'The remote did not answer within two minutes.');
  } finally {
    clearTimeout(timer);
    options.signal?.removeEventListener('abort', abort);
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

const turns = new Map<string, Promise<unknown>>();

/** Runs one step at a time in a repository, so that a background fetch never collides with a pull. */
export function inTurn<T>(root: string, step: () => Promise<T>): Promise<T> {
  const done = (turns.get(root) ?? Promise.resolve()).then(step);
  turns.set(
    root,
    done.catch(() => undefined),
  );
  return done;
}

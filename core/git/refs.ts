import { Failure } from '../../shared/contract/failure';
import { ask, runGit } from './git';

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

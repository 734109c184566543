import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure, failureOf } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import { ask, git, type GitOptions } from '../git/git';
import { gitOverNetwork } from '../git/network';
import { currentBranch, headCommit, prefixOf, remoteBranches, remotesOf } from '../git/refs';
import { inRemoteTurn, inTurn } from '../git/turns';
import type { Workspace } from '../workspace/workspace';
import { merge } from './merge';

const UNFINISHED = ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'rebase-merge', 'rebase-apply'];
const NO_REMOTE =
  'This repository has no remote, so there is nowhere to pull from or push to. A developer can add one.';

/**
 * Where a branch is shared: under its own name, on the remote that it follows or else on origin.
 * A branch that was started from `origin/main` follows main, but is never pushed there.
 */
export async function upstreamOf(
  root: string,
  branch = '',
): Promise<{ remote: string; branch: string } | undefined> {
  const [remotes, followed] = await Promise.all([
    remotesOf(root),
    ask(root, ['config', `branch.${branch}.remote`]),
  ]);
  const remote = [followed, 'origin', remotes[0]].find((name) => name && remotes.includes(name));
  return remote ? { remote, branch } : undefined;
}

/** The checked-out branch, unless somebody's merge or rebase is under way, which is theirs to finish. */
export async function settledBranch(root: string): Promise<string | undefined> {
  await prefixOf(root);
  const markers = await git(root, ['rev-parse', ...UNFINISHED.flatMap((name) => ['--git-path', name])]);
  if (markers.split('\n').some((marker) => marker && existsSync(path.resolve(root, marker)))) {
    const message =
      'A merge or rebase is unfinished in this repository. Finish it in your git program first.';
    throw new Failure('unfinished-merge', message);
  }
  return currentBranch(root);
}

export async function sharedBranch(root: string): Promise<{ remote: string; branch: string }> {
  const branch = await settledBranch(root);
  if (!branch) throw new Failure('no-branch', 'No branch is checked out. Switch to one first.');
  const upstream = await upstreamOf(root, branch);
  if (!upstream) throw new Failure('no-remote', NO_REMOTE);
  return upstream;
}

const fetchFailures = new Map<string, string>();

export function lastFetchFailure(root: string): string | null {
  return fetchFailures.get(root) ?? null;
}

/** Updates what is known of the remote's branches, and says whether any moved. */
export async function fetchRemote(root: string, options?: GitOptions, from?: string): Promise<boolean> {
  await prefixOf(root);
  const remote = from ?? (await upstreamOf(root, await currentBranch(root)))?.remote;
  if (!remote) throw new Failure('no-remote', NO_REMOTE);
  const before = JSON.stringify(await remoteBranches(root));
  try {
    const only = ['--no-tags', '--no-prune-tags', '--no-recurse-submodules'];
    await gitOverNetwork(root, ['fetch', '--quiet', '--prune', ...only, '--', remote], options);
    fetchFailures.delete(root);
  } catch (error) {
    if (!options?.signal?.aborted) fetchFailures.set(root, failureOf(error).message);
    throw error;
  }
  return before !== JSON.stringify(await remoteBranches(root));
}

export async function pull(workspace: Workspace, signal: AbortSignal): Promise<string> {
  const { root } = workspace;
  const { remote, branch } = await inTurn(root, () => sharedBranch(root));
  await inRemoteTurn(root, () => fetchRemote(root, { signal }, remote));
  return inTurn(root, async () => {
    if ((await settledBranch(root)) !== branch)
      throw new Failure(
        'changed-meanwhile',
        `Nothing was pulled, because you have left ${branch} meanwhile.`,
      );
    const theirs = (await remoteBranches(root)).find(({ name }) => name === `${remote}/${branch}`);
    if (!theirs) return `${branch} is not on ${remote}, so there is nothing to pull.`;
    const behind = await ask(root, ['rev-list', '--count', `HEAD..${theirs.commit}`]);
    if (behind === '0') return 'You are up to date.';
    await merge(workspace, theirs);
    return behind ? `Pulled ${plural(Number(behind), 'commit')}.` : `Pulled ${branch}.`;
  });
}

/** `said` is what the remote printed. */
export async function push(root: string, signal: AbortSignal): Promise<{ message: string; said: string }> {
  const { remote, branch } = await inTurn(root, () => sharedBranch(root));
  if (!(await headCommit(root)))
    throw new Failure('nothing-to-push', 'There is nothing to push yet. Commit first.');
  const follow = (await ask(root, ['config', `branch.${branch}.remote`])) ? [] : ['--set-upstream'];
  // A full refspec with no plus sign: no setting can turn it into a forced push or one of other branches.
  const args = ['push', ...follow, '--', remote, `refs/heads/${branch}:refs/heads/${branch}`];
  const said = await inRemoteTurn(root, () => gitOverNetwork(root, args, { signal }));
  fetchFailures.delete(root);
  const message = /^Everything up-to-date/m.test(said)
    ? `Nothing to push: ${remote} has every commit of ${branch}.`
    : `Pushed ${branch} to ${remote}.`;
  return { message, said };
}

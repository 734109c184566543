import type { Shared } from '../../shared/api/sharing';
import { Failure, failureOf } from '../../shared/contract/failure';
import { printedLink } from '../../shared/sharing/pull-request';
import { ask, git } from '../git/git';
import { withAdvice } from '../git/git-failure';
import { gitOverNetwork } from '../git/network';
import { countCommits, currentBranch, remoteBranches, type RemoteBranch } from '../git/refs';
import { inRemoteTurn, inTurn } from '../git/turns';
import type { Workspace } from '../workspace/workspace';
import { fetchRemote, pull, push, settledBranch, sharedBranch } from './exchange';
import { pullRequestOf, wordsFor } from './pull-request';
import { leaveReview, noteOn, reviewOf, saveNote } from './review';

/** Says what it did, if the checked-out branch was made for a pull request and has been merged. */
function returnIfMerged(workspace: Workspace): Promise<string | undefined> {
  return inTurn(workspace.root, async () => {
    const review = await reviewOf(workspace.root, await settledBranch(workspace.root));
    return review?.stage === 'merged' ? leaveReview(workspace, review) : undefined;
  });
}

export async function pullOrReturn(workspace: Workspace, signal: AbortSignal): Promise<string> {
  const pulled = await pull(workspace, signal);
  return (await returnIfMerged(workspace)) ?? pulled;
}

function branchFor(title: string, commit: string): string {
  const words =
    title
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z\d]+/g) ?? [];
  return ['specs', ...words.slice(0, 6), commit.slice(0, 6)].map((word) => word.slice(0, 20)).join('-');
}

/** Moves the commits that `base` refused to a branch of their own. Nothing changes here until the remote has that. */
async function pushForReview(workspace: Workspace, base: RemoteBranch, signal: AbortSignal): Promise<string> {
  const { root } = workspace;
  const own = `refs/heads/${base.branch}`;
  const commit = (await git(root, ['rev-parse', '--verify', own])).trim();
  const branch = branchFor((await wordsFor(workspace, base.commit, commit)).title, commit);
  const args = ['push', '--', base.remote, `${commit}:refs/heads/${branch}`];
  const said = await inRemoteTurn(root, () => gitOverNetwork(root, args, { signal })).catch((error) => {
    const { code, message } = failureOf(error);
    if (code !== 'refused') throw error;
    const advice = `Nothing was shared: ${base.remote} refused both ${base.branch} and a new branch. Your commits are still here. Show this to a developer.`;
    throw new Failure(code, withAdvice(message, advice));
  });
  await inTurn(root, async () => {
    // Git moves this itself, unless the remote has an unusual fetch setting.
    await git(root, ['update-ref', `refs/remotes/${base.remote}/${branch}`, commit]);
    await git(root, ['branch', '--no-track', branch, own]);
    await ask(root, ['branch', `--set-upstream-to=${base.remote}/${branch}`, branch]);
    await saveNote(root, branch, 'amigosBase', base.name);
    await saveNote(root, branch, 'amigosShared', commit);
    await saveNote(root, branch, 'amigosLink', printedLink(said));
    if ((await currentBranch(root)) === base.branch)
      await git(root, [
        'symbolic-ref',
        '-m',
        `checkout: moving from ${base.branch} to ${branch}`,
        'HEAD',
        `refs/heads/${branch}`,
      ]);
    // With the commits on both, the base would hold them twice after a squash.
    await ask(root, ['branch', '--force', '--no-track', base.branch, base.commit]);
  });
  return `The remote refused a push to ${base.branch}, so your work is now on a new branch, ${branch}, and pushed there.`;
}

async function pushOrPropose(workspace: Workspace, signal: AbortSignal): Promise<Shared> {
  const { root } = workspace;
  const { remote, branch } = await inTurn(root, () => sharedBranch(root));
  const isInReview = Boolean(await noteOn(root, branch, 'amigosBase'));
  const theirs = async (): Promise<RemoteBranch | undefined> =>
    (await remoteBranches(root)).find(({ name }) => name === `${remote}/${branch}`);
  try {
    const { message, said } = await push(root, signal);
    if (isInReview) await saveNote(root, branch, 'amigosShared', (await theirs())?.commit);
    await saveNote(root, branch, 'amigosLink', printedLink(said));
    return { message };
  } catch (error) {
    const base = !isInReview && failureOf(error).code === 'refused' && (await theirs());
    if (!base) throw error;
    const message = await pushForReview(workspace, base, signal);
    return { message, pullRequest: (await pullRequestOf(workspace)) ?? undefined };
  }
}

/** Gets the commits to the team: on their branch or, where that is protected, on one for a pull request. */
export async function share(workspace: Workspace, signal: AbortSignal): Promise<Shared> {
  const { root } = workspace;
  const { remote, branch } = await inTurn(root, () => sharedBranch(root));
  const base = await noteOn(root, branch, 'amigosBase');
  if (!base) return pushOrPropose(workspace, signal);
  // Nobody would see what is pushed to a pull request that has been merged.
  await inRemoteTurn(root, () => fetchRemote(root, { signal }, remote));
  const returned = await returnIfMerged(workspace);
  if (!returned) return pushOrPropose(workspace, signal);
  if ((await countCommits(root, [`refs/remotes/${base}..HEAD`])) === 0) return { message: returned };
  const shared = await pushOrPropose(workspace, signal).catch((error: unknown) => {
    const { code, message } = failureOf(error);
    throw new Failure(code, `${returned} ${message}`);
  });
  return { ...shared, message: `Your earlier changes were merged. ${shared.message}` };
}

import { someFiles } from '../../shared/api/left-files';
import type { Committed } from '../../shared/api/sharing';
import { Failure, failureOf } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import { ask, git } from '../git/git';
import { currentBranch, headCommit } from '../git/refs';
import type { HookTarget } from '../hooks/install/target';
import type { Workspace } from '../workspace/workspace';
import { startBranch, takeBackBranch } from './branches';
import { settledBranch } from './exchange';
import { unshared, type Change } from './unshared';

async function commitOnly(root: string, changes: Change[], message: string): Promise<void> {
  const run = (args: string[], some: Change[]): Promise<string> =>
    git(root, [...args, '--pathspec-from-file=-', '--pathspec-file-nul'], {
      input: some.map(({ file }) => `:(literal)${file}`).join('\0'),
    });
  const added = changes.filter(({ isUntracked }) => isUntracked);
  if (added.length > 0) await run(['add', '--intent-to-add'], added);
  try {
    await run(['commit', '--only', '--message', message], changes);
  } catch (error) {
    if (added.length > 0) await run(['rm', '--cached', '--quiet', '--force'], added);
    throw error;
  }
}

/** A hook may have added files to the commit, or changed some after it. */
async function describeCommit(workspace: Workspace, target: HookTarget): Promise<Committed> {
  const { root } = workspace;
  const [listed = '', branch, { changes, left }] = await Promise.all([
    ask(root, ['diff-tree', '-r', '-z', '--root', '--name-only', '--no-commit-id', 'HEAD']),
    currentBranch(root),
    unshared(workspace, target),
  ]);
  const committed = `Committed ${plural(listed.split('\0').length - 1, 'file')}`;
  const rest = [...changes, ...left];
  const notCommitted = rest.length > 0 ? ` Not committed: ${someFiles(rest)}.` : '';
  return {
    message: `${committed} on ${branch}.${notCommitted}`,
    withoutBranch: `${committed}.${notCommitted}`,
  };
}

/** Whatever else is staged stays staged, and the repository's hooks run as they do in a terminal. */
export async function commitWorkspace(
  workspace: Workspace,
  target: HookTarget,
  message: string,
  newBranch?: string,
): Promise<Committed> {
  const { root } = workspace;
  const current = await settledBranch(root);
  const branch = newBranch ?? current;
  if (!branch) throw new Failure('no-branch', 'No branch is checked out. Name a new branch for this commit.');
  await workspace.idle();
  const { changes, left } = await unshared(workspace, target);
  const conflicted = changes.find(({ change }) => change === 'conflicted');
  if (conflicted)
    throw new Failure('conflict', 'This file has a conflict that must be settled first.', {
      file: conflicted.file,
    });
  if (branch === current && changes.length === 0) {
    const rest = left.length > 0 ? ` here. A developer has to commit ${someFiles(left)}` : '';
    throw new Failure('nothing-to-commit', `There is nothing to commit${rest}.`);
  }
  const start = { branch: current, commit: await headCommit(root) };
  if (branch !== current) await startBranch(root, branch);
  if (changes.length === 0) return { message: `Your work is now on ${branch}.`, withoutBranch: '' };
  try {
    await commitOnly(root, changes, message);
  } catch (error) {
    if ((await headCommit(root)) !== start.commit) throw error;
    if (branch !== current) await takeBackBranch(root, branch, start);
    const now = await currentBranch(root);
    const where = now ? `, and you are ${now === current ? 'still' : 'now'} on ${now}` : '';
    const { code, message: cause } = failureOf(error);
    throw new Failure(code, `Nothing was committed${branch === current ? '' : where}. ${cause}`);
  }
  return describeCommit(workspace, target);
}

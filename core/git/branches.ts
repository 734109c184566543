import { Failure } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import type { Workspace } from '../workspace/workspace';
import { settledBranch } from './exchange';
import { whileNobodyWrites } from './merge';
import { ask, gitPlainly, remoteBranches } from './repository';
import { uncommitted } from './status';

async function hasBranch(root: string, branch: string): Promise<boolean> {
  return (await ask(root, ['show-ref', '--verify', `refs/heads/${branch}`])) !== undefined;
}

async function checkName(root: string, branch: string): Promise<void> {
  const valid = (await ask(root, ['check-ref-format', `refs/heads/${branch}`])) !== undefined;
  if (!valid || /^(-|HEAD$|@$)/.test(branch))
    throw new Failure(
      'invalid-input',
      `“${branch}” cannot be a branch name. Use letters, digits and dashes.`,
    );
}

async function startBranch(root: string, branch: string): Promise<void> {
  await checkName(root, branch);
  if ((await hasBranch(root, branch)) || (await remoteBranches(root)).some((each) => each.branch === branch))
    throw new Failure('invalid-input', `There is a branch ${branch} already. Choose another name.`);
  await gitPlainly(root, ['switch', '--no-track', '--create', branch]);
}

async function commitOnly(root: string, files: string[], message: string): Promise<void> {
  const run = (args: string[], paths: string[]): Promise<string> =>
    gitPlainly(root, [...args, '--pathspec-from-file=-', '--pathspec-file-nul'], {
      input: paths.map((file) => `:(literal)${file}`).join('\0'),
    });
  const untracked = new Set(
    (await gitPlainly(root, ['ls-files', '-z', '--others', '--exclude-standard'])).split('\0'),
  );
  const added = files.filter((file) => untracked.has(file));
  if (added.length > 0) await run(['add', '--intent-to-add'], added);
  try {
    await run(['commit', '--only', '--message', message], files);
  } catch (error) {
    if (added.length > 0) await run(['rm', '--cached', '--quiet', '--force'], added);
    throw error;
  }
}

/** Whatever else is staged stays staged, and the repository's hooks run as they do in a terminal. */
export async function commitWorkspace(
  workspace: Workspace,
  message: string,
  newBranch?: string,
): Promise<string> {
  const { root } = workspace;
  const current = await settledBranch(root);
  const branch = newBranch ?? current;
  if (!branch) throw new Failure('no-branch', 'No branch is checked out. Name a new branch for this commit.');
  await workspace.idle();
  const changes = await uncommitted(workspace);
  const conflicted = changes.find(({ change }) => change === 'conflicted');
  if (conflicted)
    throw new Failure('conflict', 'This file has a conflict that must be settled first.', {
      file: conflicted.file,
    });
  if (branch !== current) await startBranch(root, branch);
  else if (changes.length === 0) throw new Failure('nothing-to-commit', 'There is nothing to commit.');
  if (changes.length === 0) return `Your work is now on ${branch}.`;
  await commitOnly(
    root,
    changes.map(({ file }) => file),
    message,
  );
  return `Committed ${plural(changes.length, 'file')} on ${branch}.`;
}

/** Uncommitted work comes along, or else git refuses and nothing changes. */
export async function switchBranch(workspace: Workspace, name: string): Promise<string> {
  const { root } = workspace;
  await settledBranch(root);
  const fetched = await remoteBranches(root);
  const theirs = fetched.find((each) => each.name === name) ?? fetched.find((each) => each.branch === name);
  const branch = (await hasBranch(root, name)) ? name : theirs?.branch;
  if (!branch) throw new Failure('not-found', `There is no branch ${name}.`);
  await checkName(root, branch);
  await whileNobodyWrites(workspace, async () => {
    if (theirs && !(await hasBranch(root, branch))) {
      await gitPlainly(root, ['switch', '--create', branch, '--track', `refs/remotes/${theirs.name}`]);
      return;
    }
    await gitPlainly(root, ['switch', branch]);
    // Catches up where that needs no merge; otherwise the branch shows as behind, and Pull says why.
    if (theirs) await ask(root, ['merge', '--ff-only', '--no-autostash', theirs.commit]);
  });
  return `Switched to ${branch}.`;
}

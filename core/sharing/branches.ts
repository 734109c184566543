import type { Switched } from '../../shared/api/sharing';
import { Failure, failureOf } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import { ask, git } from '../git/git';
import { countCommits, currentBranch, remoteBranches, type RemoteBranch } from '../git/refs';
import type { Workspace } from '../workspace/workspace';
import { settledBranch } from './exchange';
import { whileNobodyWrites } from './merge';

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

/** Git also fails when a hook does that runs after the switch. Returns what it said then. */
export async function switchTo(root: string, branch: string, args: string[]): Promise<string | undefined> {
  try {
    await git(root, ['switch', '--quiet', ...args]);
    return undefined;
  } catch (error) {
    if ((await currentBranch(root)) !== branch) throw error;
    return failureOf(error).message.replace(/^Git could not switch/, 'A hook failed afterwards');
  }
}

export async function startBranch(root: string, branch: string): Promise<void> {
  await checkName(root, branch);
  if ((await hasBranch(root, branch)) || (await remoteBranches(root)).some((each) => each.branch === branch))
    throw new Failure('invalid-input', `There is a branch ${branch} already. Choose another name.`);
  await switchTo(root, branch, ['--no-track', '--create', branch]);
}

/** Undoes `startBranch` while the branch has no commit of its own. No file changes. */
export async function takeBackBranch(
  root: string,
  branch: string,
  start: { branch?: string; commit?: string },
): Promise<void> {
  const back = start.branch
    ? ['symbolic-ref', 'HEAD', `refs/heads/${start.branch}`]
    : ['update-ref', '--no-deref', 'HEAD', start.commit ?? ''];
  if ((await ask(root, back)) !== undefined && start.commit)
    await ask(root, ['update-ref', '-d', `refs/heads/${branch}`, start.commit]);
}

/** Catches up where that needs no merge. Otherwise it says what stands in the way. */
async function catchUp(root: string, { commit }: RemoteBranch): Promise<string> {
  const toPull = 'choose Pull under Share your work.';
  if ((await countCommits(root, [`${commit}..HEAD`])) > 0)
    return `It also has commits of its own, so ${toPull}`;
  try {
    await git(root, ['merge', '--ff-only', '--no-squash', '--no-autostash', commit]);
    return '';
  } catch (error) {
    const { code, message } = failureOf(error);
    if (code !== 'uncommitted') return message;
    return `${message.replace(/^Nothing was changed, because this/, 'This')} Commit it, then ${toPull}`;
  }
}

/** Uncommitted work comes along, or else git refuses and nothing changes. */
export async function switchBranch(workspace: Workspace, name: string): Promise<Switched> {
  const { root } = workspace;
  const before = await settledBranch(root);
  const fetched = await remoteBranches(root);
  const theirs = fetched.find((each) => each.name === name) ?? fetched.find((each) => each.branch === name);
  const branch = (await hasBranch(root, name)) ? name : theirs?.branch;
  if (!branch) throw new Failure('not-found', `There is no branch ${name}.`);
  await checkName(root, branch);
  let hook: string | undefined;
  let obstacle = '';
  await whileNobodyWrites(workspace, async () => {
    const isNew = theirs && !(await hasBranch(root, branch));
    const args = isNew ? ['--create', branch, '--track', `refs/remotes/${theirs.name}`] : [branch];
    if (branch !== before) hook = await switchTo(root, branch, args);
    if (theirs) obstacle = await catchUp(root, theirs);
  });
  const behind = theirs ? await countCommits(root, [`HEAD..${theirs.commit}`]) : 0;
  const where = branch === before || behind > 0 ? `You are on ${branch}` : `Switched to ${branch}`;
  const lack =
    behind > 0 ? `, but it lacks ${plural(behind, 'commit')} from ${theirs?.name}. ${obstacle}` : '.';
  return { message: [where + lack, hook].filter(Boolean).join(' '), behind };
}

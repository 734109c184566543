import type { Review } from '../../shared/api/sharing';
import { Failure } from '../../shared/contract/failure';
import { ask, git } from '../git/git';
import { commitTree } from '../git/objects';
import { countCommits, remoteBranches, type RemoteBranch } from '../git/refs';
import type { Workspace } from '../workspace/workspace';
import { switchTo } from './branches';
import { merge } from './merge';

// A squash is looked for among this many commits that touch the branch's files.
const MOST_COMMITS = 50;
const MOST_FILES = 20;

/** What the app remembers of a branch, in git's own settings for it, which go when the branch does. */
type Note = 'amigosBase' | 'amigosShared' | 'amigosLink';

export function noteOn(root: string, branch: string, note: Note): Promise<string | undefined> {
  return ask(root, ['config', `branch.${branch}.${note}`]);
}

export async function saveNote(root: string, branch: string, note: Note, value?: string): Promise<void> {
  if (value) await git(root, ['config', '--local', '--', `branch.${branch}.${note}`, value]);
}

export interface BranchInReview {
  branch: string;
  base: RemoteBranch;
  /** The last commit that the remote is known to have had on it. */
  shared: string;
  stage: Review['stage'];
}

async function isAncestor(root: string, commit: string, of: string): Promise<boolean> {
  return (await ask(root, ['merge-base', '--is-ancestor', commit, of])) !== undefined;
}

const treeOf = (root: string, commit: string): Promise<string | undefined> =>
  ask(root, ['rev-parse', `${commit}^{tree}`]);

async function changedFiles(root: string, ...range: string[]): Promise<string[]> {
  const listed = await ask(root, [
    'diff',
    '--name-only',
    '--no-relative',
    '--no-renames',
    '-z',
    ...range,
    '--',
  ]);
  return (listed ?? '').split('\0').filter(Boolean);
}

/** Whether `base` at some point held all of the branch's changes, as it does after a squash or a rebase. */
async function wasSquashed(root: string, shared: string, base: string): Promise<boolean> {
  const files = await changedFiles(root, `${base}...${shared}`);
  if (files.length === 0) return false;
  const some = files.slice(0, MOST_FILES).map((file) => `:(top,literal)${file}`);
  const touching = await ask(root, ['rev-list', '--reverse', `${shared}..${base}`, '--', ...some]);
  for (const commit of [...(touching ?? '').split('\n').filter(Boolean).slice(0, MOST_COMMITS), base]) {
    const differing = new Set(await changedFiles(root, shared, commit));
    if (!files.some((file) => differing.has(file))) return true;
    // Somebody else may have changed the same files. Git before 2.38 cannot tell, and says no.
    const merged = await ask(root, ['merge-tree', '--write-tree', commit, shared]);
    if (merged && merged === (await treeOf(root, commit))) return true;
  }
  return false;
}

let lastAsked: { question: string; answer: Promise<boolean> } | undefined;

// The status is read at every save, and the answer changes only with these commits.
function isMerged(root: string, shared: string, base: string): Promise<boolean> {
  const question = [root, shared, base].join('\n');
  if (lastAsked?.question !== question) {
    const answer = isAncestor(root, shared, base).then((is) => is || wasSquashed(root, shared, base));
    lastAsked = { question, answer };
  }
  return lastAsked.answer;
}

/** How a branch stands that the app made for a pull request, going by the last fetch. */
export async function reviewOf(
  root: string,
  branch: string | undefined,
  known?: RemoteBranch[],
): Promise<BranchInReview | undefined> {
  const name = branch && (await noteOn(root, branch, 'amigosBase'));
  if (!branch || !name) return undefined;
  const fetched = known ?? (await remoteBranches(root));
  const base = fetched.find((each) => each.name === name);
  const theirs = fetched.find((each) => each.remote === base?.remote && each.branch === branch);
  const shared = theirs?.commit ?? (await noteOn(root, branch, 'amigosShared'));
  if (!base || !shared) return undefined;
  const stage = (await isMerged(root, shared, base.commit)) ? 'merged' : theirs ? 'waiting' : 'gone';
  return { branch, base, shared, stage };
}

/** Goes back to the base of a merged branch. What was done since it was shared comes along, committed or not. */
export async function leaveReview(workspace: Workspace, review: BranchInReview): Promise<string> {
  const { root } = workspace;
  const { branch, base, shared } = review;
  if ((await countCommits(root, [`refs/heads/${base.branch}`, '--not', base.commit, 'HEAD'])) > 0) {
    const message = `Your changes are in ${base.name}, but ${base.branch} has commits of its own on this computer. Switch to it, and pull there.`;
    throw new Failure('conflict', message);
  }
  const later = await ask(root, [
    'log',
    '--reverse',
    '--no-merges',
    '--format=%B',
    'HEAD',
    '--not',
    shared,
    base.commit,
    '--',
  ]);
  const isSquashed = !(await isAncestor(root, shared, base.commit));
  // Git does not know that a squash holds the branch. Told so, it merges only what came later.
  const commit = isSquashed
    ? await commitTree(root, `${base.commit}^{tree}`, [base.commit, shared], `Merge ${branch}`)
    : base.commit;
  await merge(workspace, { ...base, commit });
  const hasMore = (await treeOf(root, 'HEAD')) !== (await treeOf(root, base.commit));
  const start = !hasMore
    ? base.commit
    : isSquashed
      ? await commitTree(root, 'HEAD^{tree}', [base.commit], later || 'Update the specifications')
      : 'HEAD';
  // Both have the same files, so none changes.
  const hook = await switchTo(root, base.branch, ['--no-track', '--force-create', base.branch, start]);
  await ask(root, ['branch', '--delete', '--force', branch]);
  const back = `Your changes are in ${base.branch}, and you are back on it${hasMore ? ', with what you have committed since' : ''}.`;
  return hook ? `${back} ${hook}` : back;
}

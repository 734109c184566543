import path from 'node:path';
import { Failure, failureOf } from '../../shared/contract/failure';
import { stageTexts } from '../git/objects';
import { ask, git, runGit } from '../git/git';
import { prefixOf, type RemoteBranch } from '../git/refs';
import type { Workspace } from '../workspace/workspace';
import { mergedStories, type MergedStory } from './merge-story';

/** Lets git change the working files while no save can land between its look and its write. */
export async function whileNobodyWrites(workspace: Workspace, step: () => Promise<unknown>): Promise<void> {
  await workspace.transact(async () => {
    await step();
    return [];
  });
}

/** Merges as far as git can, and returns the stories that settle what is left. */
async function startMerge(workspace: Workspace, { commit, name }: RemoteBranch): Promise<MergedStory[]> {
  const { root } = workspace;
  const fastForward = (await ask(root, ['merge-base', '--is-ancestor', 'HEAD', commit])) !== undefined;
  if (!fastForward && (await runGit(root, ['diff', '--cached', '--quiet'])).status !== 0) {
    const message =
      'Nothing was pulled: other work is staged here, and a merge would take it along. Commit it first.';
    throw new Failure('uncommitted', message);
  }
  try {
    const whateverIsSet = ['--ff', '--commit', '--no-squash', '--no-autostash', '--no-edit'];
    await git(root, ['merge', ...whateverIsSet, '-m', `Merge ${name}`, commit]);
    return [];
  } catch (error) {
    const listed = await ask(root, ['diff', '--name-only', '--no-relative', '-z', '--diff-filter=U']);
    const conflicted = (listed ?? '').split('\0').filter(Boolean);
    if (conflicted.length === 0) throw error;
    const prefix = await prefixOf(root);
    const own = conflicted.map((file) => path.posix.relative(`/${prefix}`, `/${file}`));
    const merged = await mergedStories(workspace, own);
    if (merged) return merged;
    throw new Failure(
      'conflict',
      `You and somebody else changed the same lines of ${conflicted.join(', ')}. Nothing was pulled, and your work is as it was. Put it on a new branch, push that, and ask a developer to merge the two.`,
    );
  }
}

async function finishMerge(root: string, stories: MergedStory[], name: string): Promise<void> {
  const prefix = await prefixOf(root);
  // Not the working files: a save that has landed since is neither committed nor, by an abort, thrown away.
  await stageTexts(
    root,
    stories.map(({ file, content }) => ({ pathInRepository: prefix + file, content })),
  );
  await runGit(root, ['update-index', '-q', '--refresh']);
  const { status, stderr } = await runGit(root, ['commit', '--message', `Merge ${name}`]);
  if (status !== 0)
    throw new Failure('git-failed', `Nothing was pulled. Git could not commit the merge:\n${stderr.trim()}`);
}

/** Merges a fetched branch into the checkout, stories by item. If that fails, the merge is taken back. */
export async function merge(workspace: Workspace, theirs: RemoteBranch): Promise<void> {
  const { root } = workspace;
  const isMerging = async (): Promise<boolean> =>
    (await ask(root, ['rev-parse', '-q', '--verify', 'MERGE_HEAD'])) === theirs.commit;
  try {
    let stories: MergedStory[] = [];
    await workspace.transact(async () => (stories = await startMerge(workspace, theirs)));
    if (stories.length > 0) await whileNobodyWrites(workspace, () => finishMerge(root, stories, theirs.name));
  } catch (error) {
    if (!(await isMerging())) throw error;
    const { stderr } = await runGit(root, ['merge', '--abort']);
    if (!(await isMerging())) throw error;
    throw new Failure(
      'unfinished-merge',
      `The pull stopped halfway, and git could not take it back. Ask a developer to finish the merge.\n${stderr.trim() || failureOf(error).message}`,
    );
  }
}

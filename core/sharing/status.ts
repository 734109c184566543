import path from 'node:path';
import type { GitStatus } from '../../shared/api/sharing';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { GATE_SCRIPT } from '../../shared/hooks/set-up';
import { titleOf } from '../../shared/story/clause';
import { ID_PATTERN } from '../../shared/story/ids';
import { ask } from '../git/git';
import { countCommits, currentBranch, isWithoutGit, remoteBranches } from '../git/refs';
import type { HookTarget } from '../hooks/install/target';
import { readStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { lastFetchFailure, upstreamOf } from './exchange';
import { reviewOf } from './review';
import { unshared, type Change } from './unshared';

const LABELLED = 200;
const KINDS = new Map([
  ['stories', 'Story'],
  ['attachments', 'Attachment'],
  ['briefs', 'Brief'],
  ['hand-off', 'Hand-off page'],
  ['locks', 'Approval'],
]);

export function storyTitle(workspace: Workspace, id: string): string | undefined {
  try {
    const story = ID_PATTERN.test(id) ? readStory(workspace, id) : undefined;
    return story && titleOf(story);
  } catch {
    // The backlog reports a story that cannot be read; here its file name will do.
    return undefined;
  }
}

function labelOf(workspace: Workspace, { file, setsUp }: Change): string {
  if (setsUp) return `${setsUp}: ${file.replace(/^(\.\.\/)+/, '')}`;
  if (file === `${workspace.specs}/${GATE_SCRIPT}`) return 'Gate script';
  if (file === workspace.settingsFile) return 'Workspace settings';
  if (file.startsWith(`${workspace.specs}/approvers/`)) return 'Approvers and gate settings';
  if (file.startsWith(`${workspace.specs}/vocabulary/`)) return 'Vocabulary';
  if (isFeatureName(file))
    return `Feature file: ${path.posix.basename(file).replace(/\.feature(\.md)?$/, '')}`;
  const [folder = '', name = ''] = path.posix.relative(workspace.specs, file).split('/');
  const kind = file.includes('.answer-') ? 'Answer' : KINDS.get(folder);
  const title = kind && storyTitle(workspace, name.replace(/\..*/, ''));
  return title ? `${kind}: ${title}` : path.posix.basename(file);
}

export async function gitStatus(workspace: Workspace, target: HookTarget): Promise<GitStatus> {
  const { root } = workspace;
  try {
    const [{ changes, left }, branch, fetched, local] = await Promise.all([
      unshared(workspace, target),
      currentBranch(root),
      remoteBranches(root),
      ask(root, ['for-each-ref', '--sort=-committerdate', '--format=%(refname:lstrip=2)', 'refs/heads']),
    ]);
    const upstream = await upstreamOf(root, branch);
    const theirs = fetched.find(({ name }) => name === `${upstream?.remote}/${upstream?.branch}`)?.commit;
    const [review, ahead, behind] = await Promise.all([
      reviewOf(root, branch, fetched),
      countCommits(root, theirs ? [`${theirs}..HEAD`] : ['HEAD', '--not', '--remotes']),
      theirs ? countCommits(root, [`HEAD..${theirs}`]) : 0,
    ]);
    const names = [branch ?? '', ...(local ?? '').split('\n'), ...fetched.map((each) => each.branch)];
    return {
      state: 'ready',
      branch: branch ?? null,
      branches: [...new Set(names.filter(Boolean))],
      remote: upstream?.remote ?? null,
      published: Boolean(theirs),
      // A squash leaves what was merged on no branch of the remote.
      ahead:
        review?.stage === 'merged'
          ? await countCommits(root, ['HEAD', `^${review.shared}`, '--not', '--remotes'])
          : ahead,
      behind,
      changes: changes.map((each, at) => ({
        file: each.file,
        change: each.change,
        label: at < LABELLED ? labelOf(workspace, each) : each.file,
      })),
      left,
      fetchFailure: lastFetchFailure(root),
      ...(review && { review: { base: review.base.branch, stage: review.stage } }),
    };
  } catch (error) {
    if (isWithoutGit(error)) return { state: error.code, message: error.message };
    throw error;
  }
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import type { ChangedFile, GitStatus } from '../../shared/git/commands';
import { titleOf } from '../../shared/story/clause';
import { ID_PATTERN } from '../../shared/story/ids';
import { readStory } from '../story/story-store';
import { POINTER_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';
import { lastFetchFailure, upstreamOf } from './exchange';
import { ask, currentBranch, gitPlainly, isWithoutGit, prefixOf, remoteBranches } from './repository';

const LABELLED = 200;
const OWN_FOLDERS = /^(stories|briefs|hand-off|locks|approvers|evidence|faults|templates)\//;
const OWN_FILES = /^([^/]+\.(json|md)|gate\.cjs|\.gitattributes|\.gitignore)$/;
const KINDS = new Map([
  ['stories', 'Story'],
  ['briefs', 'Brief'],
  ['hand-off', 'Hand-off page'],
  ['locks', 'Approval'],
]);

function storyTitle(workspace: Workspace, id: string): string | undefined {
  try {
    const story = ID_PATTERN.test(id) ? readStory(workspace, id) : undefined;
    return story && titleOf(story);
  } catch {
    // The backlog reports a story that cannot be read; here its file name will do.
    return undefined;
  }
}

function labelOf(workspace: Workspace, file: string): string {
  if (file === workspace.settingsFile) return 'Workspace settings';
  if (file.startsWith(`${workspace.specs}/approvers/`)) return 'Approvers and gate settings';
  if (file.endsWith('.feature')) return `Feature file: ${path.posix.basename(file, '.feature')}`;
  const [folder = '', name = ''] = path.posix.relative(workspace.specs, file).split('/');
  const kind = file.includes('.answer-') ? 'Answer' : KINDS.get(folder);
  const title = kind && storyTitle(workspace, name.replace(/\..*/, ''));
  return title ? `${kind}: ${title}` : path.posix.basename(file);
}

// Step code lives beside feature files, and a project's own tests may live in a folder named specs.
function belongs(workspace: Workspace, file: string): boolean {
  const inside = (folder: string): boolean => folder === '.' || file.startsWith(`${folder}/`);
  if (file === POINTER_FILE || (inside(workspace.features) && file.endsWith('.feature'))) return true;
  if (!inside(workspace.specs)) return false;
  const own = path.posix.relative(workspace.specs, file);
  return OWN_FOLDERS.test(own) || OWN_FILES.test(own);
}

function changeOf(code: string, exists: boolean): ChangedFile['change'] {
  if (/U|AA|DD/.test(code)) return 'conflicted';
  if (!exists) return 'removed';
  return /[?A]/.test(code) ? 'added' : 'changed';
}

/** The workspace's files that differ from the last commit. */
export async function uncommitted(workspace: Workspace): Promise<ChangedFile[]> {
  const { root } = workspace;
  const prefix = await prefixOf(root);
  const places = [workspace.specs, workspace.features, POINTER_FILE].map((place) => `:(literal)${place}`);
  const listed = await gitPlainly(root, [
    'status',
    '--porcelain',
    '-z',
    '-uall',
    '--no-renames',
    '--',
    ...places,
  ]);
  const codes = new Map(
    listed.split('\0').map((entry) => [entry.slice(3 + prefix.length), entry.slice(0, 2)]),
  );
  return [...codes]
    .filter(([file, code]) => file && code !== 'AD' && belongs(workspace, file))
    .map(([file, code], at) => ({
      file,
      change: changeOf(code, existsSync(path.join(root, file))),
      label: at < LABELLED ? labelOf(workspace, file) : file,
    }));
}

async function count(root: string, range: string[]): Promise<number> {
  return Number((await ask(root, ['rev-list', '--count', ...range, '--'])) ?? 0);
}

export async function gitStatus(workspace: Workspace): Promise<GitStatus> {
  const { root } = workspace;
  try {
    const [changes, branch, fetched, local] = await Promise.all([
      uncommitted(workspace),
      currentBranch(root),
      remoteBranches(root),
      ask(root, ['for-each-ref', '--sort=-committerdate', '--format=%(refname:lstrip=2)', 'refs/heads']),
    ]);
    const upstream = await upstreamOf(root, branch);
    const theirs = fetched.find(({ name }) => name === `${upstream?.remote}/${upstream?.branch}`)?.commit;
    const [ahead, behind] = await Promise.all([
      count(root, theirs ? [`${theirs}..HEAD`] : ['HEAD', '--not', '--remotes']),
      theirs ? count(root, [`HEAD..${theirs}`]) : 0,
    ]);
    const names = [branch ?? '', ...(local ?? '').split('\n'), ...fetched.map((each) => each.branch)];
    return {
      state: 'ready',
      branch: branch ?? null,
      branches: [...new Set(names.filter(Boolean))],
      remote: upstream?.remote ?? null,
      published: Boolean(theirs),
      ahead,
      behind,
      changes,
      fetchFailure: lastFetchFailure(root),
    };
  } catch (error) {
    if (isWithoutGit(error)) return { state: error.code, message: error.message };
    throw error;
  }
}

import path from 'node:path';
import type { HistoryEntry } from '../../shared/lock/views';
import { blocks, bullets, inline } from '../../shared/markdown/print';
import { addressIfAny } from '../../shared/sharing/address';
import { pullRequestPage, type PullRequest } from '../../shared/sharing/pull-request';
import { plural } from '../../shared/text/plural';
import { historyOfStory } from '../approvals/review';
import { locksFolder } from '../gate/layout';
import { ask } from '../git/git';
import { currentBranch, remoteBranches } from '../git/refs';
import type { Workspace } from '../workspace/workspace';
import { upstreamOf } from './exchange';
import { noteOn } from './review';
import { storyTitle } from './status';

const MOST_STORIES = 20;
const KINDS: Record<HistoryEntry['kind'], { verb: string; done: string }> = {
  approval: { verb: 'Approve', done: 'Approved' },
  adoption: { verb: 'Adopt', done: 'Adopted' },
  amendment: { verb: 'Amend', done: 'Amended' },
  retirement: { verb: 'Retire', done: 'Retired' },
};
const CHANGES = { added: 'New scenario', changed: 'Changed scenario', retired: 'Retired scenario' };

function describeApproval(title: string, entry: HistoryEntry): string {
  const { kind, by, at, reason, signedBy, exported, difference } = entry;
  const facts = [
    `${KINDS[kind].done} by ${by} on ${at.slice(0, 10)}, ${signedBy ? `signed by ${signedBy}` : 'unsigned'}.`,
    !exported && 'Not exported yet.',
    reason && `Reason: ${reason}`,
  ];
  const scenarios = difference.scenarios.map(
    ({ name, change, summary }) =>
      `${CHANGES[change]}: ${name}${change === 'changed' ? `. ${summary.join(' ')}` : ''}`,
  );
  return blocks(
    `### ${inline(title)}`,
    inline(facts.filter(Boolean).join(' ')),
    bullets([...scenarios, ...difference.other].map(inline)),
  );
}

/** The approvals that `commit` adds to `base`, or else what its commits say. */
export async function wordsFor(
  workspace: Workspace,
  base: string,
  commit: string,
): Promise<Pick<PullRequest, 'title' | 'summary'>> {
  const locks = `:(literal)${locksFolder(workspace.specs)}`;
  const added = ['diff', '--name-only', '--no-renames', '--diff-filter=A', '-z', `${base}...${commit}`];
  const [listed = '', log = ''] = await Promise.all([
    ask(workspace.root, [...added, '--', locks]),
    ask(workspace.root, ['log', '--reverse', '--no-merges', '--format=%s', `${base}..${commit}`, '--']),
  ]);
  const files = listed.split('\0').filter((file) => file.endsWith('.approval.json'));
  const stories = [...new Set(files.map((file) => path.posix.basename(path.posix.dirname(file))))];
  const approvals = stories.slice(0, MOST_STORIES).flatMap((story) => {
    const title = storyTitle(workspace, story);
    const isAdded = ({ id }: HistoryEntry): boolean =>
      files.some((file) => file.endsWith(`/${story}/${id}.approval.json`));
    return title
      ? historyOfStory(workspace, story)
          .filter(isAdded)
          .reverse()
          .map((entry) => ({ title, entry }))
      : [];
  });
  const [first] = approvals;
  if (!first) {
    const subjects = [...new Set(log.split('\n').filter(Boolean))];
    const title = (subjects.length === 1 && subjects[0]) || 'Update the specifications';
    return { title, summary: bullets(subjects.map(inline)) };
  }
  return {
    title:
      stories.length === 1
        ? `${KINDS[first.entry.kind].verb} “${first.title}”`
        : `Approvals of ${plural(stories.length, 'story', 'stories')}`,
    summary: blocks(
      ...approvals.map(({ title, entry }) => describeApproval(title, entry)),
      stories.length > MOST_STORIES && `And ${stories.length - MOST_STORIES} more.`,
    ),
  };
}

/** For the checked-out branch, as far as it is pushed. Null if the remote's main branch lacks nothing of it. */
export async function pullRequestOf(workspace: Workspace): Promise<PullRequest | null> {
  const { root } = workspace;
  const branch = await currentBranch(root);
  const remote = branch && (await upstreamOf(root, branch))?.remote;
  if (!branch || !remote) return null;
  const [fetched, noted, main, url = '', printed] = await Promise.all([
    remoteBranches(root),
    noteOn(root, branch, 'amigosBase'),
    ask(root, ['symbolic-ref', '--short', `refs/remotes/${remote}/HEAD`]),
    ask(root, ['config', `remote.${remote}.url`]),
    noteOn(root, branch, 'amigosLink'),
  ]);
  const base = fetched.find(({ name }) => name === (noted ?? main));
  const theirs = fetched.find(({ name }) => name === `${remote}/${branch}`);
  if (!base || !theirs) return null;
  const words = await wordsFor(workspace, base.commit, theirs.commit);
  if (!words.summary) return null;
  const proposed = { branch, base: base.branch, ...words };
  return { ...proposed, page: pullRequestPage(proposed, addressIfAny(url), printed) };
}

import path from 'node:path';
import type { Answer } from '../../shared/briefs/answer';
import type { FailureData } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { briefsFolder } from '../briefs/brief-paths';
import { newTicks, threadsAmong, type Thread, type Threads } from '../briefs/thread';
import { authorOfLine, filesAt, objectsNamed, readObjects } from '../git/objects';
import { ask } from '../git/git';
import { headCommit, isWithoutGit, prefixOf, remoteBranches, type RemoteBranch } from '../git/refs';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

const LARGEST_BYTES = 1_000_000;
const HOST_SUBJECT = /^(Update|Edit|Updated) \S+\.md$/;

/** A thread in the checkout or on a fetched branch. */
export interface Copy extends Thread {
  branch?: RemoteBranch;
  /** Ticked boxes that have no record yet. */
  ticks: Answer[];
}

export interface Copies {
  copies: Copy[];
  unreadable: FailureData[];
}

/** Git says who ticked a box, and the commit's subject stands in for a missing reason. `me` ticked what is not committed. */
export async function copyOf(
  workspace: Workspace,
  thread: Thread,
  { branch, me }: { branch?: RemoteBranch; me?: () => Pick<Answer, 'by' | 'at'> },
): Promise<Copy> {
  const ticks: Answer[] = [];
  for (const tick of newTicks(thread)) {
    const line = thread.boxes.get(tick.option ?? 0) ?? 1;
    const author = await authorOfLine(workspace.root, thread.file, line, branch?.commit).catch(
      () => undefined,
    );
    const { by, at } = author ?? me?.() ?? tick;
    const subject = author && !HOST_SUBJECT.test(author.subject) ? author.subject : undefined;
    ticks.push({ ...tick, by, at, why: tick.why ?? subject });
  }
  return { ...thread, branch, ticks };
}

/** Only briefs that the branch itself touched count, so a stale branch brings back none that was deleted. */
async function changedOn(workspace: Workspace, commit: string, head: string | undefined): Promise<Threads> {
  const { root } = workspace;
  const folder = briefsFolder(workspace);
  const diff = ['diff', '--name-only', '-z', '--relative', '--no-renames', `${head}...${commit}`];
  const changed = head && (await ask(root, [...diff, '--', `:(literal)${folder}`]));
  const idOf = (file: string): string => path.posix.basename(file).split('.')[0] ?? '';
  const ids = changed === undefined ? undefined : new Set(changed.split('\0').map(idOf));
  const files = (await filesAt(root, commit, `${folder}/`)).filter(
    ({ file, size }) => size < LARGEST_BYTES && (ids?.has(idOf(file)) ?? true),
  );
  const contents = await readObjects(
    root,
    files.map(({ object }) => object),
  );
  const bytes = new Map(files.map(({ file, object }) => [file, contents.get(object)]));
  return threadsAmong([...bytes.keys()], (file) => decodeText(bytes.get(file) ?? Buffer.alloc(0)).text);
}

async function readBranch(workspace: Workspace, branch: RemoteBranch, head?: string): Promise<Copies> {
  const { threads, unreadable } = await changedOn(workspace, branch.commit, head);
  const copies: Copy[] = [];
  for (const thread of threads) copies.push(await copyOf(workspace, thread, { branch }));
  return {
    copies,
    unreadable: unreadable.map((failure) => ({
      ...failure,
      message: `${failure.message} (On ${branch.name}.)`,
    })),
  };
}

const known = workspaceCache<Promise<Copies>>();

/** The briefs and answers that fetched branches have and the checkout lacks. A branch is read again only when it has moved. */
export async function branchCopies(workspace: Workspace): Promise<Copies> {
  const { root } = workspace;
  const prefix = await prefixOf(root).catch((error: unknown) => {
    if (!isWithoutGit(error)) throw error;
  });
  if (prefix === undefined) return { copies: [], unreadable: [] };
  const head = await headCommit(root);
  const branches = await remoteBranches(root, head ? [`--no-merged=${head}`] : []);
  if (branches.length === 0) return { copies: [], unreadable: [] };

  const folder = prefix + briefsFolder(workspace);
  const [own, ...trees] = await objectsNamed(
    root,
    ['HEAD', ...branches.map(({ commit }) => commit)].map((commit) => `${commit}:${folder}`),
  );
  const found: Copies = { copies: [], unreadable: [] };
  for (const [at, branch] of branches.entries()) {
    if (!trees[at] || trees[at] === own) continue;
    const { copies, unreadable } = await known(workspace, branch.name, `${head} ${branch.commit}`, () =>
      readBranch(workspace, branch, head),
    );
    found.copies.push(...copies);
    found.unreadable.push(...unreadable);
  }
  return found;
}

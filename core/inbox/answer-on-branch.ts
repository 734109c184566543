import type { Answer } from '../../shared/briefs/answer';
import { Failure } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { recordAnswers } from '../briefs/record-answers';
import type { Thread } from '../briefs/thread';
import { currentApproval } from '../gate/current-approval';
import { commitAside, filesAt, readObjects } from '../git/objects';
import { ask } from '../git/git';
import { withAdvice } from '../git/git-failure';
import { gitOverNetwork, NoAnswer } from '../git/network';
import { prefixOf, type RemoteBranch } from '../git/refs';
import { parseStory, printStory } from '../story/story-file';
import { storyFile } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

function causeOf({ code, message }: Failure, branch: string): string {
  if (code === 'behind') return 'Somebody has just changed that branch. Try again.';
  if (code !== 'refused') return message;
  const advice = `The remote refused it. If that branch is protected, switch to ${branch} and pull. Then answer again, and share that for a pull request.`;
  return withAdvice(message, advice);
}

export function notSent({ name, branch }: RemoteBranch, error: unknown): unknown {
  if (!(error instanceof Failure)) return error;
  return new Failure(error.code, `The answer was not sent to ${name}. ${causeOf(error, branch)}`);
}

/** Commits answers on top of a fetched branch and pushes that. The checkout, its index and its branches stay as they are. */
export async function answerOnBranch(
  workspace: Workspace,
  thread: Thread,
  home: RemoteBranch,
  answers: Answer[],
  signal: AbortSignal,
): Promise<string[]> {
  const { root } = workspace;
  const { name, remote, branch, commit } = home;
  const { brief } = thread;
  const file = storyFile(workspace, brief.story);
  const [stored] = await filesAt(root, commit, file);
  const bytes = stored && (await readObjects(root, [stored.object])).get(stored.object);
  const before = bytes && parseStory(decodeText(bytes).text, file);
  const story = structuredClone(before);
  const approval = currentApproval(workspace, brief.story, commit);
  const { files, effects } = recordAnswers(thread, answers, story, approval);
  if (story && JSON.stringify(story) !== JSON.stringify(before))
    files.push({ file, content: printStory(story), expected: null });

  const prefix = await prefixOf(root);
  const made = await commitAside(
    root,
    commit,
    files.map((change) => ({ pathInRepository: prefix + change.file, content: change.content })),
    `Answer brief ${brief.id}\n\n${brief.question}\n`,
  );
  const ref = `refs/heads/${branch}`;
  try {
    // The commit follows the leased one, so nothing is forced; but a branch that was just deleted is not brought back.
    const lease = `--force-with-lease=${ref}:${commit}`;
    await gitOverNetwork(root, ['push', lease, '--', remote, `${made}:${ref}`], { signal });
  } catch (error) {
    if (!(error instanceof NoAnswer)) throw notSent(home, error);
    const doubt = `The answer may not have reached ${name}. Send it again: it is not recorded twice.`;
    throw new Failure(error.code, `${error.message} ${doubt}`);
  }
  // Git moves this itself, unless the remote has an unusual fetch setting.
  await ask(root, ['update-ref', `refs/remotes/${name}`, made, commit]);
  return [`Committed and pushed to ${name}.`, ...effects];
}

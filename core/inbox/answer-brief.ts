import type { Reply } from '../../shared/api/briefs';
import { decides, positionOf, currentAnswers, type Answer } from '../../shared/briefs/answer';
import { BRIEF_FORMAT } from '../../shared/briefs/brief';
import { Failure } from '../../shared/contract/failure';
import { newId } from '../../shared/story/ids';
import { recordAnswers } from '../briefs/record-answers';
import { checkoutThreads, newTicks, storyThreads, type Thread } from '../briefs/thread';
import { currentApproval } from '../gate/current-approval';
import { remoteBranches, type RemoteBranch } from '../git/refs';
import { inRemoteTurn, inTurn } from '../git/turns';
import type { Session } from '../session/session';
import { fetchRemote } from '../sharing/exchange';
import { readStory, updateStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { answerOnBranch, notSent } from './answer-on-branch';
import type { Copy } from './copies';
import { findBrief, gather, pinned, type Gathered } from './inbox';
import { markSeen } from './news';

async function answerInCheckout(workspace: Workspace, thread: Thread, answers: Answer[]): Promise<string[]> {
  const { story: id } = thread.brief;
  if (!readStory(workspace, id)) {
    const { files, effects } = recordAnswers(thread, answers, undefined, undefined);
    await workspace.write(files);
    return effects;
  }
  const approval = currentApproval(workspace, id);
  let effects: string[] = [];
  await updateStory(workspace, id, (story, alongside) => {
    const now = storyThreads(workspace, id).threads.find(({ file }) => file === thread.file);
    if (now?.text !== thread.text || now.records.length !== thread.records.length)
      throw new Failure('changed-meanwhile', 'Somebody else has just answered or changed this brief.', {
        file: thread.file,
      });
    const recording = recordAnswers(thread, answers, story, approval);
    alongside.push(...recording.files);
    effects = recording.effects;
  });
  return effects;
}

/** A ticked box takes the place of a deferral, and of its author's own earlier tick if they cleared that box. */
function withTicksReplacing({ home, answers }: Gathered): Answer[] {
  const isCleared = ({ option }: Answer): boolean =>
    home.brief.options.some(({ number, ticked }) => number === option && !ticked);
  const current = currentAnswers(home.records);
  return answers.map((answer) => {
    if (!home.ticks.some(({ id }) => id === answer.id)) return answer;
    const replaced = current.filter(
      (earlier) => !decides(earlier) || (earlier.ticked && earlier.by === answer.by && isCleared(earlier)),
    );
    return { ...answer, replaces: replaced.map(({ id }) => id) };
  });
}

/** Adds an answer to a brief, wherever that is. `answerFor` sees the brief as it is at the last moment. */
export async function addAnswer(
  session: Session,
  reference: string,
  answerFor: (gathered: Gathered) => Answer,
  signal: AbortSignal,
): Promise<string[]> {
  const reader = pinned(session);
  const { workspace } = reader;
  const { root } = workspace;
  const answersOf = (gathered: Gathered): Answer[] => {
    const answer = answerFor(gathered);
    markSeen(workspace, answer.id);
    return [...withTicksReplacing(gathered), answer];
  };
  /** The effects, or else the branch that has the brief. */
  const inCheckout = (): Promise<string[] | RemoteBranch> =>
    inTurn(root, async () => {
      const found = await findBrief(reader, reference);
      // A reply that cannot be taken is refused before any remote is asked.
      const answers = answersOf(found);
      return found.home.branch ?? answerInCheckout(workspace, found.home, answers);
    });
  const onBranch = async (branch: RemoteBranch): Promise<string[]> => {
    const { name, remote } = branch;
    await fetchRemote(root, { signal }, remote).catch((error: unknown) => {
      throw notSent(branch, error);
    });
    if (!(await remoteBranches(root)).some((each) => each.name === name)) {
      // After a merge the brief is on the main branch, where nobody has agreed to push.
      const now = (await findBrief(reader, reference).catch(() => undefined))?.home.branch?.name;
      const advice = now
        ? `The brief is also on ${now}. Answer again to send it there.`
        : 'Tell whoever asked.';
      throw notSent(branch, new Failure('branch-gone', `That branch has been deleted. ${advice}`));
    }
    const found = await findBrief(reader, reference);
    const { home } = found;
    if (home.branch) return answerOnBranch(workspace, home, home.branch, answersOf(found), signal);
    return inTurn(root, () => answerInCheckout(workspace, home, answersOf(found)));
  };

  const outcome = await inCheckout();
  if (Array.isArray(outcome)) return outcome;
  try {
    return await inRemoteTurn(root, () => onBranch(outcome));
  } finally {
    // The file watcher does not see branches move.
    session.emit({ type: 'changed', files: [] });
  }
}

function textOf({ brief }: Copy, { kind, option, text }: Reply): string {
  const numbers = brief.options.map(({ number }) => number).join(', ');
  if (option === undefined) {
    if (text) return text;
    throw new Failure(
      'invalid-input',
      kind === 'answered' ? `Choose an option (${numbers}), or answer in your own words.` : 'Give a reason.',
    );
  }
  if (text || kind !== 'answered')
    throw new Failure('invalid-input', 'Give either an option or other words, not both.');
  const chosen = brief.options.find(({ number }) => number === option);
  if (!chosen)
    throw new Failure('invalid-input', `This brief has no option ${option}. Its options are ${numbers}.`);
  return chosen.text;
}

/** A person's reply as an answer. */
export function answerOf(session: Session, reply: Reply, { home, answers }: Gathered): Answer {
  const { kind, why } = reply;
  const text = textOf(home, reply);
  const option =
    kind === 'answered'
      ? (reply.option ?? home.brief.options.find((each) => each.text === text)?.number)
      : undefined;
  const stamp = session.stamp(reply.as);
  const isOwner = session.user.profile(session.workspace.root).role === 'owner';
  const current = currentAnswers(answers);
  const named = current.filter(({ id }) => reply.replaces.includes(id));
  if (!isOwner && named.some((answer) => decides(answer) && answer.by !== stamp.by))
    throw new Failure('not-owner', 'Only the owner can replace somebody else’s answer. Add yours beside it.');
  // The owner's word confirms or overrules an authority, and any answer ends a deferral.
  const replaced = current.filter(
    (answer) => named.includes(answer) || !decides(answer) || (isOwner && answer.citation),
  );
  const left = current.filter((answer) => !replaced.includes(answer));
  if (!decides({ kind }) && left.length > 0)
    throw new Failure(
      'invalid-input',
      `${left[0]?.by} has answered this already, so it can no longer be ${kind}.`,
    );
  const position = positionOf({ kind, option, text });
  if (
    replaced.length === 0 &&
    left.some((answer) => answer.by === stamp.by && positionOf(answer) === position)
  )
    throw new Failure('already-answered', `${stamp.by} has given this answer already.`);
  const replaces = replaced.map(({ id }) => id);
  return { format: BRIEF_FORMAT, id: newId(), kind, option, text, ...stamp, why: why || undefined, replaces };
}

/** Records the boxes that were ticked in the checkout. A brief whose story cannot be read waits until it can. */
export async function takeInTicks(
  session: Session,
  story?: string,
): Promise<{ brief: string; story: string; effects: string[] }[]> {
  const reader = pinned(session);
  const { workspace } = reader;
  const { threads } = story ? storyThreads(workspace, story) : checkoutThreads(workspace);
  if (!threads.some((thread) => newTicks(thread).length > 0)) return [];
  return inTurn(workspace.root, async () => {
    const taken = [];
    for (const gathered of (await gather(reader, story)).gathered) {
      const { home } = gathered;
      if (home.branch || home.ticks.length === 0 || !gathered.story) continue;
      const effects = await answerInCheckout(workspace, home, withTicksReplacing(gathered));
      taken.push({ brief: home.brief.id, story: home.brief.story, effects });
    }
    return taken;
  });
}

import { answerInForce, briefStatus } from '../../shared/briefs/answer';
import { describeFailure } from '../../shared/contract/failure';
import type { Blocker } from '../../shared/story/readiness';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';
import { sourceChanged } from './source-changed';
import { answerInStory, newTicks, storyThreads, type Thread } from './thread';

function blockerOf(workspace: Workspace, thread: Thread, story: Story): Blocker[] {
  const { id, question, to, about } = thread.brief;
  const ticks = newTicks(thread);
  const given = [...thread.records, ...ticks];
  const status = briefStatus(given.length > 0 ? given : answerInStory(thread, story));
  const blocker = (message: string, waitsFor: Blocker['waitsFor']): Blocker[] => [
    { kind: 'brief', message, item: id, about: about?.kind === 'scenario' ? undefined : about?.id, waitsFor },
  ];
  if (status === 'open') return blocker(question, to);
  if (status === 'disagreement') return blocker(`The answers disagree: ${question}`, 'owner');
  if (ticks.length > 0)
    return blocker(
      `A ticked answer is not in the story yet (“amigos brief list” takes it in): ${question}`,
      'owner',
    );
  const citation = status === 'resolved' ? answerInForce(given)?.citation : undefined;
  return citation && sourceChanged(workspace, citation)
    ? blocker(`${citation.file} has changed since it settled this: ${question}`, 'owner')
    : [];
}

export function briefBlockers(workspace: Workspace, story: Story): Blocker[] {
  const { threads, unreadable } = storyThreads(workspace, story.id);
  return [
    ...threads.flatMap((thread) => blockerOf(workspace, thread, story)),
    ...unreadable.map((failure): Blocker => ({
      kind: 'brief',
      message: describeFailure(failure),
      waitsFor: 'owner',
    })),
  ];
}

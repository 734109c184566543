import type { SourceChange } from '../../shared/basis/stale';
import { answerInForce, briefStatus } from '../../shared/briefs/answer';
import { describeFailure } from '../../shared/contract/failure';
import type { Surroundings } from '../../shared/status/open-points';
import type { Blocker } from '../../shared/story/blocker';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';
import { questionIdOf } from './answer-to-apply';
import { passageNow, sourceChanged } from '../sources/source-changed';
import { answerInStory, newTicks, storyThreads, type Thread } from './thread';

function blockerOf(thread: Thread, story: Story): Blocker[] {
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
      `A ticked answer is not in the story yet (listing the briefs takes it in): ${question}`,
      'owner',
    );
  return [];
}

/** The passage that settled a brief has changed under its decision. */
function sourceChangeOf(workspace: Workspace, { brief, records }: Thread, story: Story): SourceChange[] {
  const citation = briefStatus(records) === 'resolved' ? answerInForce(records)?.citation : undefined;
  const question = citation && story.questions.find(({ id }) => id === questionIdOf(brief));
  if (!citation || !question?.resolution?.source || !sourceChanged(workspace, citation)) return [];
  return [
    {
      item: question.id,
      what: citation.file,
      before: citation.passage,
      after: passageNow(workspace, citation),
    },
  ];
}

/** What a story's briefs hold open, and which of the documents that answered them have changed. */
export function briefPoints(workspace: Workspace, story: Story): Pick<Surroundings, 'briefs' | 'sources'> {
  const { threads, unreadable } = storyThreads(workspace, story.id);
  const broken = unreadable.map((failure): Blocker => ({
    kind: 'brief',
    message: describeFailure(failure),
    waitsFor: 'owner',
  }));
  return {
    briefs: [...threads.flatMap((thread) => blockerOf(thread, story)), ...broken],
    sources: threads.flatMap((thread) => sourceChangeOf(workspace, thread, story)),
  };
}

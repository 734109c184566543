import { answerInForce, decides, currentAnswers, type Answer } from '../../shared/briefs/answer';
import { BRIEF_FORMAT } from '../../shared/briefs/brief';
import { newId } from '../../shared/story/ids';
import type { Stamp } from '../../shared/story/item';
import type { Story } from '../../shared/story/story';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';
import { questionIdOf } from './answer-to-apply';
import { answerFiles } from './record-answers';
import { settlingOf, storyThreads, type Settling, type Thread } from './thread';

/** What the story now holds as the answer to a brief. */
function heldIn(story: Story, { brief }: Thread): Settling | undefined {
  const question = story.questions.find(({ id }) => id === questionIdOf(brief));
  const resolution = question?.state === 'accepted' ? question.resolution : undefined;
  return resolution ?? (brief.about?.kind === 'column' ? settlingOf(story, brief.about) : undefined);
}

/** An answer that was changed or taken back in the story is replaced on its brief too, so that the two never disagree. */
export function briefsFollowing(
  workspace: Workspace,
  before: Story,
  story: Story,
  stamp: Stamp,
): FileChange[] {
  return storyThreads(workspace, story.id).threads.flatMap((thread) => {
    const inForce = answerInForce(thread.records);
    const [was, now] = [heldIn(before, thread), heldIn(story, thread)];
    const wasTakenBack = inForce?.kind === 'withdrawn' && inForce.replaces.length > 0;
    if (!inForce || !(decides(inForce) || wasTakenBack)) return [];
    const isSame = was?.kind === now?.kind && was?.text === now?.text && was?.by === now?.by;
    if (isSame || (wasTakenBack && !now)) return [];
    const { kind, text, why } = now ?? {
      kind: 'withdrawn' as const,
      text: 'The answer was taken back in the story.',
    };
    const answer: Answer = {
      format: BRIEF_FORMAT,
      id: newId(),
      kind,
      option:
        kind === 'answered' ? thread.brief.options.find((each) => each.text === text)?.number : undefined,
      text,
      ...stamp,
      why,
      replaces: currentAnswers(thread.records).map(({ id }) => id),
    };
    return answerFiles(thread, [...thread.records, answer]);
  });
}

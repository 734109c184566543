import { briefStatus } from '../../../shared/briefs/answer';
import { answerInStory, newTicks, storyIfReadable, storyThreads } from '../../briefs/thread';
import { lockStateOf } from '../../gate/lock-state';
import { Workspace } from '../../workspace/workspace';

/** What a full reading says of one story. */
export interface WaitingReader {
  isAmending: (story: string) => boolean;
  blockingBriefs: (story: string) => string[];
}

export function waitingReader(root: string): WaitingReader {
  const workspace = new Workspace(root);
  return {
    isAmending(id) {
      const story = storyIfReadable(workspace, id);
      return story !== undefined && lockStateOf(workspace, story).amending;
    },
    blockingBriefs: (story) =>
      storyThreads(workspace, story).threads.flatMap((thread) => {
        if (!thread.brief.blocking) return [];
        const given = [...thread.records, ...newTicks(thread)];
        const status = briefStatus(
          given.length > 0 ? given : answerInStory(thread, storyIfReadable(workspace, story)),
        );
        return status === 'open' || status === 'disagreement' ? thread.brief.id : [];
      }),
  };
}

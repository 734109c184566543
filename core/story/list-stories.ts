import { setImmediate } from 'node:timers/promises';
import { failureOf } from '../../shared/contract/failure';
import type { StoryList } from '../../shared/story/view';
import { storyErrors } from '../checks/story-findings';
import type { Context } from '../handle';
import { readStory, storyFile, storyIds } from './story-store';
import { summaryOf, viewOf } from './story-view';

const SLICE_MS = 8;
const REPORT_MS = 250;

/** Works in short slices, so that other commands are answered while a long backlog loads. */
export async function listStories(
  only: string[] | undefined,
  { session, signal, progress }: Context<StoryList>,
): Promise<StoryList> {
  const { workspace } = session;
  const list: StoryList = { stories: [], unreadable: [] };
  let reported = 0;
  let reportAt = 0;
  let pauseAt = Date.now() + SLICE_MS;
  for (const id of only ?? storyIds(workspace)) {
    try {
      const story = readStory(workspace, id);
      if (story) list.stories.push(summaryOf(viewOf(workspace, story, storyErrors(story))));
    } catch (error) {
      list.unreadable.push({ place: { file: storyFile(workspace, id) }, ...failureOf(error) });
    }
    if (Date.now() < pauseAt) continue;
    if (Date.now() >= reportAt) {
      progress({ stories: list.stories.slice(reported), unreadable: list.unreadable });
      reported = list.stories.length;
      reportAt = Date.now() + REPORT_MS;
    }
    await setImmediate();
    signal.throwIfAborted();
    pauseAt = Date.now() + SLICE_MS;
  }
  list.stories.sort((a, b) => a.created.localeCompare(b.created));
  return list;
}

import { failureOf } from '../../shared/contract/failure';
import type { StoryList } from '../../shared/status/view';
import { storyErrors } from '../checks/story-findings';
import type { Context } from '../session/handle';
import { inSlices } from '../story/in-slices';
import { oldestFirst, readStory, storyFile, storyIds } from '../story/story-store';
import { summaryOf, viewOf } from './story-view';

const FIRST_REPORT_MS = 8;
const REPORT_MS = 250;

/** Reports the stories as they are read, so that a long backlog shows at once. */
export async function listStories(
  only: string[] | undefined,
  { session, signal, progress }: Context<StoryList>,
): Promise<StoryList> {
  const { workspace } = session;
  const list: StoryList = { stories: [], unreadable: [] };
  let reported = 0;
  let reportAt = Date.now() + FIRST_REPORT_MS;
  for await (const id of inSlices(only ?? storyIds(workspace), signal)) {
    try {
      const story = readStory(workspace, id);
      if (story) list.stories.push(summaryOf(viewOf(workspace, story, storyErrors(story))));
    } catch (error) {
      list.unreadable.push({ place: { file: storyFile(workspace, id) }, ...failureOf(error) });
    }
    if (Date.now() >= reportAt) {
      progress({ stories: list.stories.slice(reported), unreadable: list.unreadable });
      reported = list.stories.length;
      reportAt = Date.now() + REPORT_MS;
    }
  }
  list.stories.sort(oldestFirst);
  return list;
}

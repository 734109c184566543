import { contradictionsOf } from '../../shared/across/contradictions';
import { failureOf } from '../../shared/contract/failure';
import type { StoryList, StorySummary } from '../../shared/status/view';
import type { Blocker } from '../../shared/story/blocker';
import type { Story } from '../../shared/story/story';
import { Backlog, canContradict } from '../across/backlog';
import { storyErrors } from '../checks/story-findings';
import type { Context } from '../session/handle';
import { inSlices } from '../story/in-slices';
import { oldestFirst, readStories, readStory, storyFile, storyIds } from '../story/story-store';
import { oncePer } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { summaryOf, viewOf } from './story-view';

const FIRST_REPORT_MS = 8;
const REPORT_MS = 250;

/** For each story, those that a list has shown as held up by it. Their rows change when it does. */
const heldUp = oncePer((_: Workspace) => new Map<string, Set<string>>());

function rowOf(workspace: Workspace, story: Story, contradictions: Blocker[]): StorySummary {
  const known = heldUp(workspace);
  for (const { against = '' } of contradictions)
    known.set(against, (known.get(against) ?? new Set<string>()).add(story.id));
  return summaryOf(viewOf(workspace, story, storyErrors(story), contradictions));
}

/** The other stories that these contradict, or did. */
function neighboursOf(workspace: Workspace, backlog: Backlog, ids: string[], stories: Story[]): Story[] {
  const now = stories
    .flatMap((story) =>
      backlog.sharedSubjects(story).map((subject) => contradictionsOf(subject, story.id, backlog.names)),
    )
    .flatMap(({ contradictions }) => contradictions.map(({ parties }) => parties[1].story));
  const before = ids.flatMap((id) => [...(heldUp(workspace).get(id) ?? [])]);
  return readStories(
    workspace,
    [...new Set([...now, ...before])].filter((id) => !ids.includes(id)),
  ).stories;
}

/** Reports the stories as they are read, so that a long backlog shows at once. Contradictions are counted once all are. */
export async function listStories(
  only: string[] | undefined,
  { session, signal, progress }: Context<StoryList>,
): Promise<StoryList> {
  const { workspace } = session;
  const list: StoryList = { stories: [], unreadable: [] };
  const linked: Story[] = [];
  let reported = 0;
  let reportAt = Date.now() + FIRST_REPORT_MS;
  for await (const id of inSlices(only ?? storyIds(workspace), signal)) {
    try {
      const story = readStory(workspace, id);
      if (story) list.stories.push(rowOf(workspace, story, []));
      if (story && canContradict(story)) linked.push(story);
    } catch (error) {
      list.unreadable.push({ place: { file: storyFile(workspace, id) }, ...failureOf(error) });
    }
    if (Date.now() >= reportAt) {
      progress({ stories: list.stories.slice(reported), unreadable: list.unreadable });
      reported = list.stories.length;
      reportAt = Date.now() + REPORT_MS;
    }
  }
  const rows = new Map(list.stories.map((row) => [row.id, row]));
  if (linked.length > 0 || only?.some((id) => heldUp(workspace).has(id))) {
    const backlog = await Backlog.read(workspace, signal);
    const neighbours = only ? neighboursOf(workspace, backlog, only, linked) : [];
    for await (const story of inSlices([...linked, ...neighbours], signal)) {
      const contradictions = backlog.blockersOf(story);
      if (contradictions.length > 0 || !rows.has(story.id))
        rows.set(story.id, rowOf(workspace, story, contradictions));
    }
  }
  return { ...list, stories: [...rows.values()].sort(oldestFirst) };
}

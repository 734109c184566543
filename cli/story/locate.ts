import { Failure } from '../../shared/contract/failure';
import type { StoryView } from '../../shared/status/view';
import { itemsOf } from '../../shared/story/story';
import { isInTables } from '../../shared/tables/column-questions';
import { call } from '../host/action';
import { warnOfOldScript } from './old-script';

export function holds({ story, blockers, deferred }: StoryView, id: string): boolean {
  return (
    itemsOf(story).some((item) => item.id === id) ||
    [...blockers, ...deferred].some(({ item }) => item === id) ||
    isInTables(story, id)
  );
}

/** Reads `[STORY] ID …`: the story, and the words from the id on. After a story, one of `names` may stand for an id. */
export async function locate(
  words: string[],
  names: string[] = [],
): Promise<{ view: StoryView; rest: string[] }> {
  const [first = '', second] = words;
  await warnOfOldScript();
  try {
    return { view: await call('story.holding', { item: first }), rest: words };
  } catch (error) {
    if (!(error instanceof Failure) || error.code !== 'not-found') throw error;
    const view = await call('story.get', { story: first }).catch((cause: unknown) => {
      throw cause instanceof Failure && cause.code === 'not-found' ? error : cause;
    });
    if (second !== undefined && (holds(view, second) || names.includes(second)))
      return { view, rest: words.slice(1) };
    const lacks = second ? `has nothing with the id ${second}` : 'is a story: add the id of one of its items';
    throw new Failure('not-found', `“${first}” ${lacks}. “amigos status ${view.story.id}” lists the ids.`);
  }
}

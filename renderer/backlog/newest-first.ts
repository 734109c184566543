import type { StorySummary } from '../../shared/status/view';

// An import dates its stories a millisecond apart. Some may have been deleted since.
const SAME_IMPORT_MS = 100;

/** The newest at the top, but the stories of one import in their file's order. */
export function newestFirst(stories: StorySummary[]): StorySummary[] {
  const oldestFirst = [...stories].sort((a, b) =>
    a.created === b.created ? (a.id < b.id ? 1 : -1) : a.created < b.created ? -1 : 1,
  );
  const batches: StorySummary[][] = [];
  for (const story of oldestFirst) {
    const last = batches.at(-1)?.at(-1);
    const follows =
      last?.imported &&
      story.imported &&
      Date.parse(story.created) - Date.parse(last.created) < SAME_IMPORT_MS;
    if (follows) batches.at(-1)?.push(story);
    else batches.push([story]);
  }
  return batches.reverse().flat();
}

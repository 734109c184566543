import { create } from 'zustand';
import { failureOf } from '../../shared/contract/failure';
import type { StoryList, StorySummary } from '../../shared/status/view';
import { call } from '../app/call';

/** Every story of the workspace, newest first. */
export const useStories = create<StoryList & { loading: boolean }>(() => ({
  stories: [],
  unreadable: [],
  loading: true,
}));

let reading = new AbortController();

function newestFirst(stories: StorySummary[]): StorySummary[] {
  return stories.sort((a, b) =>
    a.created === b.created ? (a.id < b.id ? -1 : 1) : a.created < b.created ? 1 : -1,
  );
}

function merged(arrived: StorySummary[], replacing = arrived.map(({ id }) => id)): StorySummary[] {
  const replaced = new Set(replacing);
  return newestFirst([...useStories.getState().stories.filter(({ id }) => !replaced.has(id)), ...arrived]);
}

export function forgetStories(): void {
  reading.abort();
  useStories.setState({ stories: [], unreadable: [], loading: true });
}

export async function loadStories(): Promise<void> {
  reading.abort();
  const { signal } = (reading = new AbortController());
  const onProgress = ({ stories }: StoryList): void => {
    if (!signal.aborted) useStories.setState({ stories: merged(stories) });
  };
  const list = await call('story.list', {}, { signal, onProgress }).catch((error: unknown) => ({
    stories: useStories.getState().stories,
    unreadable: [failureOf(error)],
  }));
  if (!signal.aborted) useStories.setState({ ...list, stories: newestFirst(list.stories), loading: false });
}

const FEW = 50;

/** Reads again only the stories whose files changed, when that is all that changed. */
export async function refreshStories(files: string[]): Promise<void> {
  const only = files.flatMap((file) => /(?:^|\/)stories\/([a-z0-9]{3,32})\.yaml$/.exec(file)?.[1] ?? []);
  if (only.length === 0 || only.length < files.length || only.length > FEW) return loadStories();
  const list = await call('story.list', { only }).catch(() => undefined);
  if (!list) return loadStories();
  const others = useStories.getState().unreadable.filter(({ place }) => !files.includes(place?.file ?? ''));
  useStories.setState({ stories: merged(list.stories, only), unreadable: [...others, ...list.unreadable] });
}

import { create } from 'zustand';
import { failureOf } from '../../shared/contract/failure';
import type { StoryList, StorySummary } from '../../shared/status/view';
import { call } from '../client/call';

/** Every story of the workspace, newest first. */
export const useBacklog = create<StoryList & { loading: boolean }>(() => ({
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
  return newestFirst([...useBacklog.getState().stories.filter(({ id }) => !replaced.has(id)), ...arrived]);
}

export function forgetBacklog(): void {
  reading.abort();
  useBacklog.setState({ stories: [], unreadable: [], loading: true });
}

export async function loadBacklog(): Promise<void> {
  reading.abort();
  const { signal } = (reading = new AbortController());
  const onProgress = ({ stories }: StoryList): void => {
    if (!signal.aborted) useBacklog.setState({ stories: merged(stories) });
  };
  const list = await call('story.list', {}, { signal, onProgress }).catch((error: unknown) => ({
    stories: useBacklog.getState().stories,
    unreadable: [failureOf(error)],
  }));
  if (!signal.aborted) useBacklog.setState({ ...list, stories: newestFirst(list.stories), loading: false });
}

const FEW = 50;

/** Reads again only the stories whose files changed, when that is all that changed. */
export async function refreshBacklog(files: string[]): Promise<void> {
  const only = files.flatMap((file) => /(?:^|\/)stories\/([a-z0-9]{3,32})\.yaml$/.exec(file)?.[1] ?? []);
  if (only.length === 0 || only.length < files.length || only.length > FEW) return loadBacklog();
  const list = await call('story.list', { only }).catch(() => undefined);
  if (!list) return loadBacklog();
  const others = useBacklog.getState().unreadable.filter(({ place }) => !files.includes(place?.file ?? ''));
  useBacklog.setState({ stories: merged(list.stories, only), unreadable: [...others, ...list.unreadable] });
}

import { queryOptions, useQuery } from '@tanstack/react-query';
import { failureOf } from '../../shared/contract/failure';
import type { StoryList, StorySummary } from '../../shared/status/view';
import { call } from '../client/call';
import { newestFirst } from './newest-first';
import { queryClient, refresh } from '../client/query-client';

type Backlog = StoryList & { loading: boolean };

const UNREAD: Backlog = { stories: [], unreadable: [], loading: true };
const queryKey = ['story.list'];
const current = (): Backlog => queryClient.getQueryData(queryKey) ?? UNREAD;

function merged(arrived: StorySummary[], replacing = arrived.map(({ id }) => id)): StorySummary[] {
  const replaced = new Set(replacing);
  return newestFirst([...current().stories.filter(({ id }) => !replaced.has(id)), ...arrived]);
}

function patch(change: Partial<Backlog>): void {
  queryClient.setQueryData(queryKey, { ...current(), ...change });
}

const backlogQuery = queryOptions({
  queryKey,
  staleTime: Infinity,
  // It compares by position, so one new story would have every row copied and drawn again.
  structuralSharing: false,
  async queryFn({ signal }): Promise<Backlog> {
    const onProgress = ({ stories }: StoryList): void => {
      if (!signal.aborted) patch({ stories: merged(stories) });
    };
    const list = await call('story.list', {}, { signal, onProgress }).catch((error: unknown) => ({
      stories: current().stories,
      unreadable: [failureOf(error)],
    }));
    return { ...list, stories: newestFirst(list.stories), loading: false };
  },
});

/** Every story of the workspace, newest first. A large backlog arrives in parts. */
export function useBacklog(): Backlog {
  return useQuery(backlogQuery, queryClient).data ?? UNREAD;
}

const FEW = 50;

/** Reads again only the stories whose files changed, when that is all that changed. */
export async function refreshBacklog(files: string[]): Promise<void> {
  const only = files.flatMap((file) => /(?:^|\/)stories\/([a-z0-9]{3,32})\.yaml$/.exec(file)?.[1] ?? []);
  if (only.length === 0 || only.length < files.length || only.length > FEW) return refresh({ queryKey });
  const list = await call('story.list', { only }).catch(() => undefined);
  if (!list) return refresh({ queryKey });
  const others = current().unreadable.filter(({ place }) => !files.includes(place?.file ?? ''));
  // Stories that contradict these, or did, come along with them.
  const replacing = [...only, ...list.stories.map(({ id }) => id)];
  patch({ stories: merged(list.stories, replacing), unreadable: [...others, ...list.unreadable] });
}

import { focusManager, notifyManager, QueryClient, type QueryFilters } from '@tanstack/react-query';
import type { CommandName } from '../../shared/api/commands';

/** A query's key is a command's name and its input. Core is local, so an answer is kept only while it is shown. */
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: 'always', refetchOnWindowFocus: false, gcTime: 0 },
  },
});

// A saved edit must be drawn together with the end of its unsaved state, or the old text would flash.
notifyManager.setScheduler((notify) => notify());

// The default is the page's visibility, which misses a return from a window beside this one.
focusManager.setEventListener((onFocus) => {
  const listener = (): void => onFocus();
  addEventListener('focus', listener);
  return () => removeEventListener('focus', listener);
});
queryClient.mount();

/** Asks again. Invalidating alone would settle for a first answer that is under way, and may predate the change. */
export function refresh(filters?: QueryFilters): Promise<void> {
  void queryClient.cancelQueries(filters);
  return queryClient.invalidateQueries(filters);
}

const SETTLE_MS = 150;
const none = (): boolean => false;

/** The files that an answer depends on, where that is not all of them. */
const DEPENDS_ON: Partial<Record<CommandName, (file: string) => boolean>> = {
  'briefs.list': (file) => /(^|\/)briefs(\/|$)/.test(file),
  'personas.status': none,
  'story.placing': none,
  'trackers.list': none,
  'trackers.replies': none,
};
/** These are refreshed at once, by their own modules. */
const URGENT: CommandName[] = ['story.get', 'story.list'];

const timers = new Map<CommandName, number>();

/** Refreshes what depends on these files, once changes pause. With no files, anything may have changed. */
export function refreshDependents(files: string[]): void {
  for (const { queryKey } of queryClient.getQueryCache().getAll()) {
    const name = queryKey[0] as CommandName;
    const dependsOn = DEPENDS_ON[name];
    if (URGENT.includes(name) || (dependsOn && files.length > 0 && !files.some(dependsOn))) continue;
    clearTimeout(timers.get(name));
    timers.set(
      name,
      window.setTimeout(() => void refresh({ queryKey: [name] }), SETTLE_MS),
    );
  }
}

import { refreshBacklog } from '../backlog/use-backlog';
import { loadAppState, useApp } from '../client/app-state';
import { go } from '../client/navigation';
import { queryClient, refreshDependents } from '../client/query-client';
import { transport } from '../client/transport';
import { refreshStory } from '../story/story-actions';
import { toast, toastFailure } from '../ui/toasts';
import { runAction } from './actions';

/** Keeps the page in step with core for as long as it lives. */
export function followEvents(): void {
  transport.subscribe((event) => {
    if (event.type === 'opened') void loadAppState();
    if (event.type === 'notice') (event.failed ? toastFailure : toast)(`${event.title}: ${event.body}`);
    if (event.type === 'menu') runAction(event.action);
    if (event.type === 'changed' && useApp.getState().state?.workspace) {
      void refreshStory();
      void refreshBacklog(event.files);
      refreshDependents(event.files);
    }
  });

  useApp.subscribe(({ state }, { state: before }) => {
    if (state?.workspace?.root === before?.workspace?.root) return;
    queryClient.clear();
    if (before) go({ screen: 'backlog' });
  });
}

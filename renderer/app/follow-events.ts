import { refreshBacklog } from '../backlog/use-backlog';
import { loadAppState, useApp } from '../client/app-state';
import { go, useNavigation, type Route } from '../client/navigation';
import { queryClient, refreshDependents } from '../client/query-client';
import { forgetSteps } from '../client/steps';
import { transport } from '../client/transport';
import { refreshStory } from '../story/story-actions';
import { dismissToasts, toast, toastWorkspaceFailure } from '../ui/toasts';
import { runAction } from './actions';

const placeOf = (route: Route): string => (route.screen === 'story' ? `story ${route.story}` : route.screen);

/** Keeps the page in step with core for as long as it lives. */
export function followEvents(): void {
  transport.subscribe((event) => {
    if (event.type === 'opened') void loadAppState();
    if (event.type === 'notice')
      (event.failed ? toastWorkspaceFailure : toast)(`${event.title}: ${event.body}`);
    if (event.type === 'menu') runAction(event.action);
    if (event.type === 'changed' && useApp.getState().state?.workspace) {
      void refreshStory();
      void refreshBacklog(event.files);
      refreshDependents(event.files);
    }
  });

  useNavigation.subscribe(({ route }, { route: before }) => {
    if (placeOf(route) !== placeOf(before))
      dismissToasts(({ failed = false, everywhere }) => failed && !everywhere);
  });

  useApp.subscribe(({ state }, { state: before }) => {
    if (state?.workspace?.root === before?.workspace?.root) return;
    queryClient.clear();
    forgetSteps();
    // Such a button would act on the other workspace.
    dismissToasts(({ action }) => action !== undefined);
    if (before) go({ screen: 'backlog' });
  });
}

import { forgetBacklog, loadBacklog, refreshBacklog } from '../backlog/backlog-store';
import { loadAppState, useApp } from '../client/app-state';
import { go } from '../client/navigation';
import { transport } from '../client/transport';
import { loadStory, useStory } from '../story/story-store';
import { toast, toastFailure } from '../ui/toasts';
import { runAction } from './actions';

/** Keeps the stores in step with core for the life of the page. */
export function followEvents(): void {
  transport.subscribe((event) => {
    if (event.type === 'opened') void loadAppState();
    if (event.type === 'notice') (event.failed ? toastFailure : toast)(`${event.title}: ${event.body}`);
    if (event.type === 'menu') runAction(event.action);
    if (event.type === 'changed' && useApp.getState().state?.workspace) {
      void loadStory();
      void refreshBacklog(event.files);
    }
  });

  useApp.subscribe(({ state }, { state: before }) => {
    if (state?.workspace?.root === before?.workspace?.root) return;
    forgetBacklog();
    if (before) {
      useStory.setState({}, true);
      go({ screen: 'backlog' });
    }
    if (state?.workspace) void loadBacklog();
  });
}

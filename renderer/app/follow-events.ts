import { forgetReadAhead } from '../backlog/open-story';
import { forgetStories, loadStories, refreshStories } from '../backlog/stories-store';
import { loadStory, useStory } from '../story/story-store';
import { toast, toastFailure } from '../ui/toasts';
import { runAction } from './actions';
import { loadAppState, useApp } from './app-state';
import { go } from './navigation';
import { transport } from './transport';

/** Keeps the stores in step with core for the life of the page. */
export function followEvents(): void {
  transport.subscribe((event) => {
    if (event.type === 'opened') void loadAppState();
    if (event.type === 'notice') (event.failed ? toastFailure : toast)(`${event.title}: ${event.body}`);
    if (event.type === 'menu') runAction(event.action);
    if (event.type === 'changed' && useApp.getState().state?.workspace) {
      forgetReadAhead();
      void loadStory();
      void refreshStories(event.files);
    }
  });

  useApp.subscribe(({ state }, { state: before }) => {
    if (state?.workspace?.root === before?.workspace?.root) return;
    forgetStories();
    forgetReadAhead();
    if (before) {
      useStory.setState({}, true);
      go({ screen: 'stories' });
    }
    if (state?.workspace) void loadStories();
  });
}

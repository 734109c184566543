import type { StorySummary, StoryView } from '../../shared/status/view';
import { call } from '../app/call';
import { goToStory, useNavigation } from '../app/navigation';
import { switchStory } from '../story/story-store';

const PATIENCE_MS = 50;

let ahead: { id: string; view: Promise<StoryView | undefined> } | undefined;

/** Starts to read a story that is likely to be opened next, such as the one under the pointer. */
export function readAhead(id: string): Promise<StoryView | undefined> {
  if (ahead?.id !== id) ahead = { id, view: call('story.get', { story: id }).catch(() => undefined) };
  return ahead.view;
}

export function forgetReadAhead(): void {
  ahead = undefined;
}

/** Opens a story where its work is. */
export function openStory({ id, status }: StorySummary): void {
  const tab = status === 'draft' ? 'draft' : status === 'drifted' ? 'approve' : 'map';
  if (useNavigation.getState().route.screen !== 'story') return goToStory(id, tab);
  // With the next story in hand, the header, tabs and panel stay on screen and need not be built again.
  const reading = readAhead(id);
  forgetReadAhead();
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  void Promise.race([reading, patience]).then((view) => {
    switchStory(id, view);
    goToStory(id, tab);
  });
}

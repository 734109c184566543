import type { StorySummary } from '../../shared/story/view';
import { call } from '../app/call';
import { goToStory, useNavigation } from '../app/navigation';
import { switchStory } from '../story/story-store';

const PATIENCE_MS = 50;

/** Opens a story where its work is. */
export function openStory({ id, status }: StorySummary): void {
  const tab = status === 'draft' ? 'draft' : status === 'drifted' ? 'approve' : 'map';
  if (useNavigation.getState().route.screen !== 'story') return goToStory(id, tab);
  // With the next story in hand, the header, tabs and panel stay on screen and need not be built again.
  const reading = call('story.get', { story: id }).catch(() => undefined);
  const patience = new Promise<undefined>((resolve) => setTimeout(resolve, PATIENCE_MS));
  void Promise.race([reading, patience]).then((view) => {
    switchStory(id, view);
    goToStory(id, tab);
  });
}

import type { StorySummary } from '../../shared/story/view';
import { goToStory } from '../app/navigation';

/** Opens a story where its work is. */
export function openStory({ id, status }: StorySummary): void {
  goToStory(id, status === 'draft' ? 'draft' : status === 'drifted' ? 'approve' : 'map');
}

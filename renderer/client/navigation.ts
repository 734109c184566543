import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import type { StorySummary } from '../../shared/status/view';
import type { Blocker } from '../../shared/story/blocker';

export type StoryTab = 'draft' | 'decide' | 'map' | 'tables' | 'briefs' | 'approve' | 'evidence';
export type SettingsSection = 'you' | 'models' | 'locks' | 'sources' | 'trackers';

/** `focus` is the id of what to bring into view. */
export type Route =
  | { screen: 'backlog' }
  | { screen: 'story'; story: string; tab: StoryTab; focus?: string }
  | { screen: 'inbox'; focus?: string }
  | { screen: 'rules'; decision?: string }
  | { screen: 'gate' }
  | { screen: 'settings'; section: SettingsSection };

export const useNavigation = create<{ route: Route }>()(
  persist((): { route: Route } => ({ route: { screen: 'backlog' } }), {
    name: 'navigation',
    storage: createJSONStorage(() => sessionStorage),
  }),
);

export function go(route: Route): void {
  useNavigation.setState({ route });
}

export function goToStory(story: string, tab: StoryTab = 'map', focus?: string): void {
  go({ screen: 'story', story, tab, focus });
}

/** Opens a story where its work is. */
export function openStory({ id, status }: StorySummary): void {
  goToStory(id, status === 'draft' ? 'draft' : status === 'drifted' ? 'approve' : 'map');
}

/** Goes to where a blocker can be settled. */
export function goToBlocker(story: string, { kind, item, table }: Blocker): void {
  if (kind === 'unspecified' || kind === 'conflict') goToStory(story, 'tables', item ?? table);
  else if (kind === 'clause') goToStory(story, 'map', 'clause');
  else goToStory(story, kind === 'brief' ? 'briefs' : 'map', item);
}

type Overlay =
  | { name: 'palette' | 'shortcuts' }
  | { name: 'import'; files?: File[]; text?: string }
  | { name: 'pull'; from?: string };

export const useOverlay = create<{ overlay?: Overlay }>(() => ({}));

export function showOverlay(overlay?: Overlay): void {
  useOverlay.setState({ overlay });
}

import { create } from 'zustand';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import type { EditInput } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import { isWithdrawn } from '../../shared/story/item';
import { itemsOf } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { goToStory, useNavigation } from '../client/navigation';
import { toast } from '../ui/toasts';

/** The story on screen. It reloads by itself when files change. */
export const useStory = create<{ id?: string; view?: StoryView; failure?: FailureData }>(() => ({}));

let latest = 0;

/** Shows the view that a command answered with, without waiting for the reload. */
export function showView(view: StoryView): void {
  const shown = useStory.getState();
  if (shown.id !== view.story.id) return;
  latest++;
  if (shown.failure || JSON.stringify(shown.view) !== JSON.stringify(view))
    useStory.setState({ view, failure: undefined });
}

export function switchStory(id: string, view?: StoryView): void {
  if (id !== useStory.getState().id) useStory.setState({ id, view }, true);
}

export async function loadStory(id = useStory.getState().id): Promise<void> {
  if (!id) return;
  switchStory(id);
  const request = ++latest;
  try {
    const view = await call('story.get', { story: id });
    if (request === latest) showView(view);
  } catch (error) {
    if (request === latest) useStory.setState({ failure: failureOf(error) });
  }
}

/** Saves edits as one step to undo. On failure it shows a toast and gives false: keep what the user typed. */
export async function editStory(story: string, ...edits: EditInput[]): Promise<boolean> {
  const view = await attempt(call('story.edit', { story, edits }));
  if (view) showView(view);
  return view !== undefined;
}

export async function createStory(): Promise<void> {
  const view = await attempt(call('story.create', {}));
  if (view) goToStory(view.story.id, 'draft');
}

export async function takeBack(direction: 'undo' | 'redo'): Promise<void> {
  const result = await attempt(call(`story.${direction}`, {}));
  if (!result) return;
  if (!result.story) return toast(`Nothing to ${direction}.`);
  const { route } = useNavigation.getState();
  if (route.screen === 'story' && route.story !== result.story) goToStory(result.story);
  await loadStory();
  toast(direction === 'undo' ? 'Undone.' : 'Redone.');
}

/** Says what was done, with a way back. */
export function toastUndo(text: string): void {
  toast(text, { label: 'Undo', run: () => void takeBack('undo') });
}

/** Saves an edit, and says what was done along with what became of the items that rested on it. */
export async function editAndTell(story: string, done: string, edit: EditInput): Promise<void> {
  const before = useStory.getState().view;
  if (!(await editStory(story, edit))) return;
  const after = useStory.getState().view;
  const gone = (view?: StoryView): number => (view ? itemsOf(view.story).filter(isWithdrawn).length : 0);
  const [withdrawn, stale] = [
    gone(after) - gone(before),
    (after?.stale.length ?? 0) - (before?.stale.length ?? 0),
  ];
  const effects = [
    withdrawn > 0 && `${plural(withdrawn, 'card')} went with it.`,
    stale > 0 && `${plural(stale, 'card')} that rested on it ${stale === 1 ? 'is' : 'are'} now stale.`,
  ];
  toastUndo([done, ...effects.filter(Boolean)].join(' '));
}

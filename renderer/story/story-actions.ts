import type { EditInput } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import { isWithdrawn } from '../../shared/story/item';
import { itemsOf } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { go, goToStory, useNavigation } from '../client/navigation';
import { cachedAnswer, setAnswer } from '../client/queries';
import { refresh } from '../client/query-client';
import { toast } from '../ui/toasts';

/** Shows the view that a command answered with, without waiting for the reload. */
export function showView(view: StoryView): void {
  setAnswer('story.get', { story: view.story.id }, view);
}

/** Reads the story on screen again. */
export function refreshStory(): Promise<void> {
  return refresh({ queryKey: ['story.get'] });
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
  if (result.story === null) return toast(`Nothing to ${direction}.`);
  const { route } = useNavigation.getState();
  if (result.step) {
    // Such a step may have taken the story on screen away.
    if (route.screen === 'story') go({ screen: 'backlog' });
    return toast(`${direction === 'undo' ? 'Undid' : 'Redid'} the ${result.step}.`);
  }
  if (route.screen === 'story' && route.story !== result.story) goToStory(result.story);
  await refreshStory();
  toast(direction === 'undo' ? 'Undone.' : 'Redone.');
}

/** Says what was done, with a way back. */
export function toastUndo(text: string): void {
  toast(text, { label: 'Undo', run: () => void takeBack('undo') });
}

/** Saves an edit, and says what was done along with what became of the items that rested on it. */
export async function editAndTell(story: string, done: string, edit: EditInput): Promise<boolean> {
  const before = cachedAnswer('story.get', { story });
  if (!(await editStory(story, edit))) return false;
  const after = cachedAnswer('story.get', { story });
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
  return true;
}

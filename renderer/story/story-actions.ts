import type { EditInput } from '../../shared/editing/edits';
import type { StoryView } from '../../shared/status/view';
import { isWithdrawn } from '../../shared/story/item';
import { itemsOf } from '../../shared/story/story';
import { plural } from '../../shared/text/plural';
import { attempt, call } from '../client/call';
import { go, goToStory } from '../client/navigation';
import { cachedAnswer, setAnswer } from '../client/queries';
import { refresh } from '../client/query-client';
import { stepJustMade, stepOfEditSince, stepsOfScreen, storyOnScreen } from '../client/steps';
import { dismissRefusals, toast } from '../ui/toasts';
import { typeAhead } from '../ui/type-ahead';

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
  if (!view) return false;
  showView(view);
  dismissRefusals();
  return true;
}

export async function createStory(): Promise<void> {
  const stopCatching = typeAhead();
  const view = await attempt(call('story.create', {}));
  if (view) goToStory(view.story.id, 'draft');
  else stopCatching();
}

export async function archiveStories(stories: string[], archived: boolean): Promise<boolean> {
  const done = await attempt(call('story.archive', { stories, archived }));
  if (done) toastUndo(`${archived ? 'Archived' : 'Restored'} ${plural(done.changed, 'story', 'stories')}.`);
  return done !== undefined;
}

/** Takes back that very `step`, or else the latest of this screen, and says which it was. */
export async function takeBack(direction: 'undo' | 'redo', step?: number): Promise<void> {
  const result = await attempt(call(`story.${direction}`, step ? { step } : stepsOfScreen()));
  if (!result) return;
  const here = storyOnScreen();
  if (result.story === null)
    return toast(
      step ? 'That can no longer be undone.' : `Nothing to ${direction}${here ? ' in this story' : ''}.`,
    );
  // A step of several stories may have taken this one away.
  if (here && !result.title && !(await call('story.get', { story: here }).catch(() => undefined)))
    go({ screen: 'backlog' });
  await refreshStory();
  const where = result.title && result.story !== here ? ` in “${result.title}”` : '';
  const said = `${direction === 'undo' ? 'Undid' : 'Redid'} the ${result.step}${where}`;
  toast(/[.?!…]”$/.test(said) ? said : `${said}.`);
}

/** For a key that turned out to be the start of a sentence. */
export async function takeBackEditSince(moment: number): Promise<void> {
  const step = await stepOfEditSince(moment);
  if (step) await takeBack('undo', step);
}

/** Says what was done, with a way to take back just that. Call it straight after awaiting the save. */
export function toastUndo(text: string): void {
  const step = stepJustMade();
  toast(text, step ? { label: 'Undo', run: () => void takeBack('undo', step) } : undefined);
}

/** Saves an edit, and says what was done along with what became of the items that rested on it. */
export async function editAndTell(story: string, done: string, ...edits: EditInput[]): Promise<boolean> {
  const before = cachedAnswer('story.get', { story });
  if (!(await editStory(story, ...edits))) return false;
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

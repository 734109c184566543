import type { StepChoice } from '../../shared/api/story';
import type { Dispatch } from '../../shared/api/transport';
import { useNavigation } from './navigation';

let justMade: number | undefined;
/** By the story that was on screen, since settling a contradiction there can change another story. */
const madeIn = new Map<string, number[]>();

let latestEdit: { at: number; step: Promise<number | undefined> } | undefined;

export function storyOnScreen(): string | undefined {
  const { route } = useNavigation.getState();
  return route.screen === 'story' ? route.story : undefined;
}

export function notingSteps(dispatch: Dispatch): Dispatch {
  return async (...request) => {
    const story = storyOnScreen();
    const sent = dispatch(...request);
    if (['story.edit', 'tables.settle'].includes(request[0]))
      latestEdit = { at: performance.now(), step: sent.then((one) => (one.ok ? one.step : undefined)) };
    const result = await sent;
    justMade = result.ok ? result.step : undefined;
    if (story && justMade && !madeIn.get(story)?.includes(justMade))
      madeIn.set(story, [...(madeIn.get(story) ?? []), justMade]);
    return result;
  };
}

/** The step to undo of the command that has just answered, if it made one. Ask before awaiting anything else. */
export function stepJustMade(): number | undefined {
  return justMade;
}

/** The step that an edit of a card made, if it was sent after that moment. It may still be on its way. */
export async function stepOfEditSince(moment: number): Promise<number | undefined> {
  return latestEdit && latestEdit.at >= moment ? latestEdit.step : undefined;
}

/** In a story, only what was done in it or from it can be taken back. */
export function stepsOfScreen(): StepChoice {
  const story = storyOnScreen();
  return story ? { story, orSteps: madeIn.get(story) } : {};
}

/** Each workspace numbers its own. */
export function forgetSteps(): void {
  madeIn.clear();
}

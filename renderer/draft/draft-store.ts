import { create } from 'zustand';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import { callAtOnce, holdCallsFor } from '../client/call';
import { beforeClose } from '../client/transport';
import { showView } from '../story/story-actions';

interface Unsaved {
  text: string;
  /** The saved draft that the typing started from. */
  base: string;
  failure?: FailureData;
}

const PAUSE_MS = 400;

/** What was typed and is not on disk yet, by story. It outlives the editor, so a failed save loses nothing. */
export const useUnsavedDrafts = create<Record<string, Unsaved | undefined>>(() => ({}));

let timer: number | undefined;
let saves: Promise<void> = Promise.resolve();

async function save(story: string): Promise<void> {
  const sent = useUnsavedDrafts.getState()[story];
  if (!sent) return;
  const now = (): Unsaved => useUnsavedDrafts.getState()[story] ?? sent;
  try {
    showView(
      await callAtOnce('story.edit', { story, edits: [{ type: 'draft', text: sent.text, base: sent.base }] }),
    );
    const { text } = now();
    useUnsavedDrafts.setState({ [story]: text === sent.text ? undefined : { text, base: sent.text } });
  } catch (error) {
    useUnsavedDrafts.setState({ [story]: { ...now(), failure: failureOf(error) } });
  }
}

export function saveDrafts(): void {
  clearTimeout(timer);
  for (const story of Object.keys(useUnsavedDrafts.getState())) saves = saves.then(() => save(story));
  holdCallsFor(saves);
}

export function typeDraft(story: string, text: string, saved: string): void {
  useUnsavedDrafts.setState((drafts) => ({ [story]: { base: saved, ...drafts[story], text } }));
  clearTimeout(timer);
  timer = window.setTimeout(saveDrafts, PAUSE_MS);
}

/** Ends a clash with somebody else's change by saving `text` in place of theirs. */
export function settleDraft(story: string, text: string, theirs: string): void {
  useUnsavedDrafts.setState({ [story]: { text, base: theirs } });
  saveDrafts();
}

beforeClose(async () => {
  saveDrafts();
  await saves;
});

// A browser does not wait for a save, so it asks before it leaves.
addEventListener('beforeunload', (event) => {
  if (!Object.values(useUnsavedDrafts.getState()).some(Boolean)) return;
  saveDrafts();
  event.preventDefault();
});

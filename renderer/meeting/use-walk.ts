import { useEffect, useLayoutEffect, useMemo, useState } from 'react';
import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { agendaOf, type Step } from '../../shared/meeting/agenda';
import { follow, NEW_WALK, type Walk } from '../../shared/meeting/walk';
import type { StoryView } from '../../shared/status/view';
import { useApp } from '../client/app-state';

/** With the number of turns that the round table had taken. */
type Walks = Record<string, (Walk & { turns: number }) | undefined>;

const useWalks = create<Walks>()(
  persist((): Walks => ({}), { name: 'walks', storage: createJSONStorage(() => sessionStorage) }),
);

const nameOf = (story: string): string => `${useApp.getState().state?.workspace?.root}\n${story}`;

export function forgetWalk(story: string): void {
  useWalks.setState({ [nameOf(story)]: undefined });
}

const SAVE_MS = 15_000;

/** Whether a change could be the user's own doing: they have just pressed something, with this step on screen. */
const pressed = { at: Infinity };

function usePresses(step?: string): void {
  useEffect(() => {
    const note = (event: Event): void => {
      if (!(event instanceof KeyboardEvent) || event.key === 'Enter') pressed.at = Date.now();
    };
    pressed.at = 0;
    for (const type of ['click', 'keydown']) addEventListener(type, note, true);
    return () => {
      // What is settled on another tab is the user's doing too.
      pressed.at = Infinity;
      for (const type of ['click', 'keydown']) removeEventListener(type, note, true);
    };
  }, [step]);
}

const isElsewhere = (): boolean => Date.now() - pressed.at > SAVE_MS;

export function useWalk(view: StoryView): { agenda: Step[]; walk: Walk; move: (walk: Walk) => void } {
  const name = nameOf(view.story.id);
  const turns = view.story.conversation.length;
  const agenda = useMemo(() => agendaOf(view), [view]);
  const stored = useWalks((walks) => walks[name]);
  // Whoever comes back after another round starts from what is costliest now.
  const [outdated] = useState(stored?.turns === turns ? undefined : stored);
  const walk = follow(stored && stored !== outdated ? stored : NEW_WALK, agenda, isElsewhere());
  usePresses(walk.at);
  const move = (next: Walk): void => void useWalks.setState({ [name]: { ...next, turns } });
  useLayoutEffect(() => {
    if (JSON.stringify({ ...walk, turns }) !== JSON.stringify(stored)) move(walk);
  });
  return { agenda, walk, move };
}

import { create } from 'zustand';
import type { RoundProgress } from '../../shared/api/personas';
import { failureOf, type FailureData } from '../../shared/contract/failure';
import type { SentRequest } from '../../shared/story/models';
import type { Seat } from '../../shared/story/personas';
import { useApp } from '../client/app-state';
import { call } from '../client/call';
import { refreshStory } from '../story/story-actions';
import { replyAnswered } from './unsent-reply';

export interface RoundAsk {
  seats: Seat[];
  reply?: string;
  /** The item that the reply is about. */
  about?: string;
  again?: boolean;
  offline?: boolean;
}

/** The turn that is being written. */
export interface TurnInProgress {
  seat: Seat;
  reviewer: string;
  says: string;
  items: string[];
  notice?: string;
  requests: SentRequest[];
}

export interface RoundState {
  ask: RoundAsk;
  /** Set while it runs. */
  controller?: AbortController;
  finished: Seat[];
  speaking?: TurnInProgress;
  addedSomething: boolean;
  failure?: FailureData;
}

/** The latest round of each story. It outlives the panel, so a round goes on while the user looks elsewhere. */
export const useRounds = create<Record<string, RoundState | undefined>>(() => ({}));

/** What was sent for each turn since the app started. A story's file does not keep it. */
export const useSentRequests = create<Record<string, SentRequest[] | undefined>>(() => ({}));

function update(story: string, change: (round: RoundState) => Partial<RoundState>): void {
  useRounds.setState(({ [story]: round }) => (round ? { [story]: { ...round, ...change(round) } } : {}));
}

function follow(
  { speaking, finished, addedSomething }: RoundState,
  progress: RoundProgress,
): Partial<RoundState> {
  const { seat } = progress;
  if (progress.type === 'started')
    return { speaking: { seat, reviewer: progress.reviewer, says: '', items: [], requests: [] } };
  if (!speaking) return {};
  switch (progress.type) {
    case 'sent':
      return { speaking: { ...speaking, requests: [...speaking.requests, progress.request] } };
    case 'writing':
      return { speaking: { ...speaking, says: progress.says, items: progress.items } };
    case 'notice':
      return { speaking: { ...speaking, notice: progress.message } };
    case 'finished':
      return {
        finished: [...finished, seat],
        addedSomething: addedSomething || Boolean(progress.turn?.items.length),
      };
  }
}

/** Runs a round, or the rest of one. A reply leaves its box only once it is answered, so a failure loses no typing. */
export async function startRound(story: string, ask: RoundAsk, finished: Seat[] = []): Promise<void> {
  if (useRounds.getState()[story]?.controller) return;
  const controller = new AbortController();
  useRounds.setState({ [story]: { ask, controller, finished, addedSomething: finished.length > 0 } });
  const seats = ask.seats.filter((seat) => !finished.includes(seat));
  const onProgress = (progress: RoundProgress): void => {
    if (progress.type === 'finished' && progress.turn) {
      useSentRequests.setState({ [progress.turn.id]: useRounds.getState()[story]?.speaking?.requests });
      void refreshStory();
    }
    update(story, (round) => follow(round, progress));
  };
  const failure = await call(
    'personas.refine',
    { story, ...ask, seats },
    { signal: controller.signal, onProgress },
  ).then(() => undefined, failureOf);
  await refreshStory();
  if (!failure) replyAnswered(story, ask.reply);
  update(story, () => ({ controller: undefined, speaking: undefined, failure }));
}

useApp.subscribe(({ state }, { state: before }) => {
  if (state?.workspace?.root === before?.workspace?.root) return;
  for (const round of Object.values(useRounds.getState())) round?.controller?.abort();
  useRounds.setState({}, true);
});

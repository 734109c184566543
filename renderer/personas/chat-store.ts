import { create } from 'zustand';
import { createJSONStorage, persist } from 'zustand/middleware';
import { BUILT_IN } from '../../shared/story/item';
import type { ModelStatus } from '../../shared/story/models';
import type { Seat } from '../../shared/story/personas';
import { attempt, call } from '../client/call';
import { startRound, type RoundAsk } from './rounds-store';

/** A round that the user carries to their own chat and back. */
export interface ChatRound {
  open: boolean;
  ask: RoundAsk;
  pasted: string;
  /** Who answered, once the user has typed it. */
  name?: string;
  /** Set after a reply whose faults the chat can mend. */
  followUp?: { text: string; added: string };
}

/** By story. What was pasted outlives the dialog and a reload, until it is taken in. */
export const useChats = create<Record<string, ChatRound | undefined>>()(
  persist(() => ({}), { name: 'chats', storage: createJSONStorage(() => sessionStorage) }),
);

export function changeChat(story: string, change: Partial<ChatRound>): void {
  useChats.setState(({ [story]: chat }) => ({ [story]: chat && { ...chat, ...change } }));
}

export function openChat(story: string, ask: RoundAsk): void {
  const before = useChats.getState()[story];
  const followUp = JSON.stringify(ask) === JSON.stringify(before?.ask) ? before?.followUp : undefined;
  useChats.setState({
    [story]: { open: true, ask, pasted: before?.pasted ?? '', name: before?.name, followUp },
  });
}

export function hasModel({ reviewers }: ModelStatus, seats: Seat[]): boolean {
  return seats.some((seat) => reviewers[seat] !== BUILT_IN);
}

/** The user has named a chat, and these seats have no model to run on. */
export function goesByChat(status: ModelStatus, seats: Seat[]): boolean {
  return status.settings.chat !== undefined && !hasModel(status, seats);
}

export function askAsUsual(story: string, ask: RoundAsk, status?: ModelStatus): void {
  if (status && goesByChat(status, ask.seats)) openChat(story, ask);
  else void startRound(story, ask);
}

/** For what the built-in rules cannot do. */
export async function askModelOrChat(story: string, ask: RoundAsk): Promise<void> {
  const status = await attempt(call('personas.status', {}));
  if (!status) return;
  if (hasModel(status, ask.seats)) await startRound(story, ask);
  else openChat(story, ask);
}

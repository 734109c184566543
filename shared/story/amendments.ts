import { isWithdrawn, REPLACED } from './item';
import type { Affected, Question } from './question';
import { sideOf } from './sides';
import type { Story } from './story';

/** What became of an amendment in the story that it was proposed to. */
export type Fate = 'proposed' | 'accepted' | 'rejected' | 'withdrawn';

/** By the proposal's id. */
export type Fates = Record<string, Fate>;

export const FATE_WORDS: Record<Fate, string> = {
  proposed: 'is proposed',
  accepted: 'was accepted',
  rejected: 'was rejected',
  withdrawn: 'is withdrawn',
};

export function fateIn(other: Story | undefined, { scenario, proposal }: Affected): Fate {
  const [target, sent] = [scenario, proposal].map((id) => other?.scenarios.find((one) => one.id === id));
  if (!sent || isWithdrawn(sent)) return 'withdrawn';
  if (sent.state !== 'rejected') return sent.state;
  // Accepting swapped their words, and discarding the amendment gives the scenario its own again.
  return sent.decided?.why === REPLACED && target?.gherkin !== sent.gherkin ? 'accepted' : 'rejected';
}

/** The amendments that can be proposed now. Their wording is the story's side, so the answer must keep that. */
export function unsentAmendments(question: Question): Affected[] {
  const affects = sideOf(question) === 'kept' ? (question.affects ?? []) : [];
  return affects.filter(({ gherkin, proposal }) => gherkin && !proposal);
}

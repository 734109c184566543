import type { Step } from '@cucumber/messages';

export type Phase = 'given' | 'when' | 'then';

const PHASES: Record<string, Phase> = { Context: 'given', Action: 'when', Outcome: 'then' };

/** Each step's phase: And and But take that of the step before, and `*` has none until a keyword gave one. */
export function phasesOf(steps: readonly Step[]): (Phase | null)[] {
  let phase: Phase | null = null;
  return steps.map(({ keywordType }) => (phase = PHASES[keywordType ?? ''] ?? phase));
}

export function byPhase(steps: readonly Step[]): Record<Phase, Step[]> {
  const phases = phasesOf(steps);
  const only = (phase: Phase): Step[] => steps.filter((_step, at) => phases[at] === phase);
  return { given: only('given'), when: only('when'), then: only('then') };
}

import { compile } from '@cucumber/gherkin';
import type { GherkinDocument, Pickle, Rule, Scenario, Step } from '@cucumber/messages';
import { phasesOf, type Phase } from '../gherkin/phases';
import { placedIn, tagsOf } from '../gherkin/walk';
import { bareTag } from './reports/test-case';

/** A scenario or outline where it stands in a feature file. */
export interface FeatureScenario {
  file: string;
  node: Scenario;
  rule?: Rule;
  /** One for each Examples row. */
  pickles: Pickle[];
  /** Its steps and those of its backgrounds, by line. */
  steps: Map<number, { step: Step; phase: Phase }>;
  /** Its own, without the leading @. */
  tags: string[];
}

/** A list of “*” steps says nothing of phases, so its last step is taken for the outcome. */
function withPhases(steps: readonly Step[]): { step: Step; phase: Phase }[] {
  const phases = phasesOf(steps);
  const outcome = phases.includes('then') ? undefined : steps.at(-1);
  return steps.map((step, at) => ({ step, phase: phases[at] ?? (step === outcome ? 'then' : 'when') }));
}

export function featureScenarios(parsed: GherkinDocument, file: string): FeatureScenario[] {
  let nextId = 0;
  const pickles = new Map<string | undefined, Pickle[]>();
  for (const pickle of compile(parsed, file, () => `pickle-${nextId++}`))
    pickles.set(pickle.astNodeIds[0], [...(pickles.get(pickle.astNodeIds[0]) ?? []), pickle]);

  return (parsed.feature ? placedIn(parsed.feature) : []).map(({ scenario, rule, backgrounds }) => {
    const before = backgrounds.flatMap(({ steps }) =>
      steps.map((step) => ({ step, phase: 'given' as const })),
    );
    const steps = [...before, ...withPhases(scenario.steps)];
    return {
      file,
      node: scenario,
      rule,
      pickles: pickles.get(scenario.id) ?? [],
      steps: new Map(steps.map((entry) => [entry.step.location.line, entry])),
      tags: tagsOf(scenario).map(bareTag),
    };
  });
}

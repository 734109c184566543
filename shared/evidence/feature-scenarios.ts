import { compile } from '@cucumber/gherkin';
import type { GherkinDocument, Pickle, Rule, Scenario, Step } from '@cucumber/messages';
import { bareTag } from './reports/test-case';

export type StepRole = 'setup' | 'action' | 'outcome';

/** A scenario or outline where it stands in a feature file. */
export interface FeatureScenario {
  file: string;
  node: Scenario;
  rule?: Rule;
  /** One for each Examples row. */
  pickles: Pickle[];
  /** Its steps and those of its backgrounds, by line. */
  steps: Map<number, { step: Step; role: StepRole }>;
  /** Its own, without the leading @. */
  tags: string[];
}

const ROLES: Record<string, StepRole> = { Context: 'setup', Action: 'action', Outcome: 'outcome' };

function withRoles(steps: readonly Step[]): { step: Step; role: StepRole }[] {
  const saysOutcome = steps.some(({ keywordType }) => keywordType === 'Outcome');
  let role: StepRole | undefined;
  return steps.map((step, at) => {
    role = ROLES[step.keywordType ?? ''] ?? role;
    // A list of “*” steps says nothing of roles, so its last step is taken for the outcome.
    return { step, role: role ?? (!saysOutcome && at === steps.length - 1 ? 'outcome' : 'action') };
  });
}

export function featureScenarios(parsed: GherkinDocument, file: string): FeatureScenario[] {
  let nextId = 0;
  const pickles = new Map<string | undefined, Pickle[]>();
  for (const pickle of compile(parsed, file, () => `pickle-${nextId++}`))
    pickles.set(pickle.astNodeIds[0], [...(pickles.get(pickle.astNodeIds[0]) ?? []), pickle]);

  const children = parsed.feature?.children ?? [];
  const place = (node: Scenario, rule?: Rule): FeatureScenario => {
    const before = [...children, ...(rule?.children ?? [])].flatMap(
      ({ background }) => background?.steps ?? [],
    );
    const steps = [...before.map((step) => ({ step, role: 'setup' as const })), ...withRoles(node.steps)];
    return {
      file,
      node,
      rule,
      pickles: pickles.get(node.id) ?? [],
      steps: new Map(steps.map((entry) => [entry.step.location.line, entry])),
      tags: node.tags.map(({ name }) => bareTag(name)),
    };
  };
  return children.flatMap(({ scenario, rule }) =>
    scenario
      ? place(scenario)
      : (rule?.children.flatMap((child) => (child.scenario ? place(child.scenario, rule) : [])) ?? []),
  );
}

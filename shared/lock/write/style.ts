import { standardLayout, type Layout } from './units';

/** How a new feature file is laid out. */
export interface Style {
  /** False writes claims as comments, for tools that cannot read `Rule:`. */
  rules: boolean;
  finalNewline: boolean;
  /** The options of gherkin-lint's indentation rule, where a repository turns it on. */
  indentation?: Record<string, number>;
}

export interface Indents {
  feature: string;
  featureTag: string;
  rule: string;
  background: Layout;
  scenario: Layout;
  scenarioTag: string;
}

const spaces = (count: number): string => ' '.repeat(Math.max(0, count));

export function indentsOf({ indentation }: Style, inRule: boolean): Indents {
  if (!indentation) {
    const layout = standardLayout(inRule ? '    ' : '  ');
    return {
      feature: '',
      featureTag: '',
      rule: '  ',
      background: layout,
      scenario: layout,
      scenarioTag: layout.heading,
    };
  }
  // The fallbacks are gherkin-lint's own.
  const {
    Feature = 0,
    Rule = 0,
    Background = 0,
    Scenario = 0,
    Step = 2,
    Examples = 0,
    example = 2,
  } = indentation;
  const step = (keyword: string): string => spaces(indentation[keyword] ?? Step);
  const scenario: Layout = {
    ...standardLayout(spaces(Step - 2)),
    heading: spaces(Scenario),
    given: step('given'),
    when: step('when'),
    then: step('then'),
    and: step('and'),
    step: step('and'),
    examples: spaces(Examples),
    exampleRow: spaces(example),
  };
  return {
    feature: spaces(Feature),
    featureTag: spaces(indentation['feature tag'] ?? Feature),
    rule: spaces(Rule),
    background: { ...scenario, heading: spaces(Background) },
    scenario,
    scenarioTag: spaces(indentation['scenario tag'] ?? Scenario),
  };
}

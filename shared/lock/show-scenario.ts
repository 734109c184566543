import type { Background, Examples, Scenario } from '@cucumber/messages';
import { headingLine, indented, stepLines, tableLines, tagLines } from '../gherkin/print';
import { argumentsOf, cellsOf, rowsOf } from '../gherkin/step-data';
import type { Placed } from '../gherkin/walk';
import { meaningOf, plainProse } from './canonical';

function stepsOf({ steps }: Background | Scenario): string[] {
  return steps.flatMap((step) => stepLines(step, argumentsOf(step)));
}

function block(node: Background | Scenario | Examples, body: string[]): string[] {
  const prose = plainProse(node.description);
  return [headingLine(node), ...indented([...(prose ? prose.split('\n') : []), ...body])];
}

/** A scenario for people to compare: all that its hash covers, in one layout. */
export function showScenario(placed: Placed, ignored: readonly string[], withBackgrounds = false): string {
  const { scenario, backgrounds } = placed;
  const meaning = meaningOf(placed, ignored);
  const examples = scenario.examples.flatMap((one, at) => [
    ...tagLines(meaning.examples[at]?.tags ?? []),
    ...block(one, tableLines(rowsOf(one).map(cellsOf))),
  ]);
  return [
    ...(withBackgrounds ? backgrounds : []).flatMap((one) => block(one, stepsOf(one))),
    ...tagLines(meaning.tags),
    ...block(scenario, [...stepsOf(scenario), ...examples]),
  ].join('\n');
}

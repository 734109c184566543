import { parseScenario } from '../../shared/gherkin/parse-scenario';
import type { Story } from '../../shared/story/story';
import type { Workspace } from '../workspace/workspace';
import { knownSteps, stepMatcher } from './known-steps';
import { shapeOf } from './relevant-steps';

/** For each proposed scenario, the lines (from 0) of the steps that no feature, accepted scenario or definition has. */
export async function newSteps(
  workspace: Workspace,
  story: Story,
  signal?: AbortSignal,
): Promise<Record<string, number[]>> {
  const proposed = story.scenarios.filter(({ state }) => state === 'proposed');
  const known = proposed.length > 0 ? await knownSteps(workspace, signal) : [];
  // Where every step is new, marking them says nothing.
  if (known.length === 0) return {};
  const shapes = new Set(known.map(({ text }) => shapeOf(text)));
  const hasCode = await stepMatcher(workspace, signal);
  const linesOf = (gherkin: string): number[] => {
    const { steps = [], examples = [] } = parseScenario(gherkin, story.language).scenario ?? {};
    const { tableHeader, tableBody } = examples[0] ?? {};
    const filled = (text: string): string =>
      (tableHeader?.cells ?? []).reduce(
        (step, { value }, at) => step.replaceAll(`<${value}>`, () => tableBody?.[0]?.cells[at]?.value ?? ''),
        text,
      );
    const isKnown = (text: string): boolean => shapes.has(shapeOf(text)) || hasCode(text);
    // The parser counts from 1, and a Feature line is put in front for it.
    return steps.flatMap(({ text, location }) =>
      isKnown(text) || isKnown(filled(text)) ? [] : location.line - 2,
    );
  };
  return Object.fromEntries(proposed.map(({ id, gherkin }) => [id, linesOf(gherkin)]));
}

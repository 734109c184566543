import type { Fault } from '../checks/finding';
import { scenarioFaults } from '../checks/scenario-faults';
import { readDraft } from '../draft/read-draft';
import { parseScenario } from '../gherkin/parse-scenario';
import { printSketch } from '../gherkin/sketch';
import { lineAt } from '../text/plain-text';

/** The faults of the examples that are still prose in a draft. They are warnings about words that no export holds yet. */
export function draftExampleFaults(draft: string): Fault[] {
  if (!/\bthen\b/i.test(draft)) return [];
  const { scenarios, english } = readDraft(draft, 'en');
  return (english ? scenarios : []).flatMap((sketch) => {
    const gherkin = printSketch(sketch, 'en');
    const { scenario } = parseScenario(gherkin, 'en');
    return (scenario ? scenarioFaults(scenario, 'en', []) : [])
      .filter(
        ({ check }) => check === 'weak-oracle' || check === 'several-actions' || check === 'unused-column',
      )
      .map((fault) => {
        const step = scenario?.steps.find(({ location }) => location.line === fault.line)?.text ?? '';
        return {
          ...fault,
          line: lineAt(draft, sketch.start + Math.max(0, sketch.quote.lastIndexOf(step || sketch.quote))),
        };
      });
  });
}

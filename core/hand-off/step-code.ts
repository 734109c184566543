import type { HandOff } from '../../shared/briefs/hand-off';
import { parseBlock } from '../../shared/gherkin/parse-scenario';
import { exampleRowsOf, filledIn } from '../../shared/gherkin/step-data';
import type { Snapshot } from '../../shared/lock/approval';

function backgroundsOf({ frame }: Snapshot): string[] {
  return [frame, ...frame.rules].flatMap(({ background }) => background ?? []);
}

/** Each step once. An outline's step has code if it does with every row of examples. */
export function stepsOf(snapshot: Snapshot, isDefined: (step: string) => boolean): HandOff['steps'] {
  const found = new Map<string, boolean>();
  for (const gherkin of [...backgroundsOf(snapshot), ...snapshot.scenarios.map((each) => each.gherkin)]) {
    const { scenario, background } = parseBlock(gherkin, snapshot.language);
    const rows = scenario ? exampleRowsOf(scenario) : [];
    for (const { text } of (scenario ?? background)?.steps ?? []) {
      const wordings = rows.length > 0 ? rows.map(({ values }) => filledIn(text, values)) : [text];
      found.set(text, found.get(text) !== false && wordings.every(isDefined));
    }
  }
  return [...found].map(([text, hasCode]) => ({ text, hasCode }));
}

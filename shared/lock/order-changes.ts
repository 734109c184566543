import { scenarioName } from '../gherkin/parse-scenario';
import { isInOrderOf } from '../story/order';
import { quoted } from '../text/plain-text';
import type { Wording, WrittenScenario } from './approval';

function byClaim({ scenarios }: Wording): Map<string | undefined, WrittenScenario[]> {
  const groups = new Map<string | undefined, WrittenScenario[]>();
  for (const scenario of scenarios)
    if (!groups.get(scenario.claim)?.push(scenario)) groups.set(scenario.claim, [scenario]);
  return groups;
}

/** What stands in another order than in any of `earlier`. Approvals that were made in parallel each have their own. */
export function orderChanges(earlier: Wording[], after: Wording): string[] {
  if (earlier.length === 0) return [];
  const listed = (names: string[]): string => names.map((name) => quoted(name)).join(', ');
  const groups = earlier.map(byClaim);
  const scenarios = [...byClaim(after)].flatMap(([id, own]) => {
    if (groups.some((group) => isInOrderOf(own, group.get(id) ?? []))) return [];
    const claim = after.claims.find((one) => one.id === id);
    const names = listed(own.map(({ gherkin }) => scenarioName(gherkin)));
    return `The scenarios under ${claim ? quoted(claim.text) : 'no claim'} change places: ${names}.`;
  });
  return earlier.some(({ claims }) => isInOrderOf(after.claims, claims))
    ? scenarios
    : [`The claims change places: ${listed(after.claims.map(({ text }) => text))}.`, ...scenarios];
}

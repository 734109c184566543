import type { Scenario, Statement } from './story';

export interface ClaimWithScenarios {
  /** Missing on the last group, which holds the scenarios that show none of the claims. */
  claim?: Statement;
  scenarios: Scenario[];
}

/** Other wording that is proposed for a scenario comes straight after it. */
export function scenariosByClaim(claims: Statement[], scenarios: Scenario[]): ClaimWithScenarios[] {
  const originals = scenarios.filter(({ revises }) => !scenarios.some(({ id }) => id === revises));
  const withRevisions = (original: Scenario): Scenario[] => [
    original,
    ...scenarios.filter(({ revises }) => revises === original.id).flatMap(withRevisions),
  ];
  const groups: ClaimWithScenarios[] = claims.map((claim) => ({
    claim,
    scenarios: originals.filter((scenario) => scenario.claim === claim.id).flatMap(withRevisions),
  }));
  const others = originals.filter((scenario) => !claims.some(({ id }) => id === scenario.claim));
  return others.length > 0 ? [...groups, { scenarios: others.flatMap(withRevisions) }] : groups;
}

import type { Scenario, Statement, Story } from './story';

export interface ClaimWithScenarios {
  /** Missing on the last group, which holds the scenarios that show none of the claims. */
  claim?: Statement;
  scenarios: Scenario[];
}

/** A scenario is exported under its claim, so whoever accepts the scenario accepts this too, and must be told first. */
export function proposedClaim({ claims }: Story, id: string | null | undefined): Statement | undefined {
  return claims.find((claim) => claim.id === id && claim.state === 'proposed');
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

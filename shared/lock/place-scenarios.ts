import { languageLine, titleLine } from '../gherkin/print';
import { readFeature, type ReadFeature } from '../gherkin/read-feature';
import type { Placed } from '../gherkin/walk';
import type { Wording, WrittenScenario } from './approval';

export function asTags(names: string[]): string[] {
  return names.map((name) => `@${name}`);
}

export interface Section<Scenario extends WrittenScenario> {
  /** None for the scenarios that stand directly in the feature. */
  claim?: Wording['claims'][number];
  tags: string[];
  description?: string;
  background?: string;
  scenarios: Scenario[];
}

/** The claims that no scenario shows. The description lists them, since an empty `Rule:` tests nothing. */
export function claimsWithoutExample({
  claims,
  scenarios,
  frame,
  decisions,
  adopted,
}: Wording): Wording['claims'] {
  // An adopted file keeps the rules that its authors gave it.
  if (!decisions || adopted) return [];
  const shown = new Set(
    [...scenarios, ...frame.rules.filter(({ description }) => description)].map(({ claim }) => claim),
  );
  return claims.filter(({ id }) => !shown.has(id));
}

/** The feature's own scenarios, then those of each claim that is a rule in the file. */
export function sectionsOf<Scenario extends WrittenScenario>(
  wording: Omit<Wording, 'scenarios'> & { scenarios: Scenario[] },
): Section<Scenario>[] {
  const { frame, tags, scenarios } = wording;
  const unshown = new Set(claimsWithoutExample(wording));
  const claims = wording.claims.filter((claim) => !unshown.has(claim));
  const loose = scenarios.filter(({ claim }) => !claims.some(({ id }) => id === claim));
  return [
    { tags: asTags(tags), background: frame.background, scenarios: loose },
    ...claims.map((claim) => {
      const rule = frame.rules.find((candidate) => candidate.claim === claim.id);
      const own = scenarios.filter((scenario) => scenario.claim === claim.id);
      return { ...rule, claim, tags: asTags(rule?.tags ?? []), scenarios: own };
    }),
  ];
}

/** Parses a story's scenarios with their backgrounds and inherited tags. None is found if the whole does not read back. */
export function placeScenarios(wording: Wording): ReadFeature & { byId: Map<string, Placed> } {
  const sections = sectionsOf(wording);
  const lines = sections.flatMap(({ claim, tags, background, scenarios }) => [
    tags.join(' '),
    titleLine(wording.language, claim ? 'rule' : 'feature', claim?.text ?? wording.title),
    background ?? '',
    ...scenarios.map(({ gherkin }) => gherkin),
  ]);
  const read = readFeature([languageLine(wording.language), ...lines].join('\n'));
  const ids = sections.flatMap(({ scenarios }) => scenarios.map(({ id }) => id));
  const found = read.scenarios.length === ids.length ? read.scenarios : [];
  return { ...read, byId: new Map(found.map((placed, at) => [ids[at] ?? '', placed])) };
}

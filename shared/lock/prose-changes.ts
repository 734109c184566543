import { rulesOf } from '../gherkin/walk';
import type { Line, Snapshot } from './approval';
import { plainProse } from './canonical';
import { featureProse } from './feature-prose';
import { pairScenarios } from './pair-scenarios';
import { sectionsOf } from './place-scenarios';
import { pairRules, wordsOf, type FeatureText, type RulePairing } from './rule-headings';

/** A difference in what a feature file says around its scenarios, which no hash covers. */
export interface ProseChange {
  line: number;
  message: string;
  before?: string;
  after?: string;
}

function redescribed(whose: string, line: number, approved = '', now: string): ProseChange[] {
  if (wordsOf(approved) === wordsOf(now)) return [];
  const [before, after] = [approved, now].map((prose) => plainProse(prose) || undefined);
  return [{ line: line + 1, message: `${whose} differs from its approval.`, before, after }];
}

/** The claims that a file should name, and does not. */
export function goneRules(snapshot: Snapshot, { headings, named }: RulePairing): Line[] {
  const told = wordsOf(featureProse(snapshot).join('\n'));
  return sectionsOf(snapshot).flatMap(({ claim, scenarios }) => {
    if (!claim || named.has(claim.id)) return [];
    // Without an example, a claim may stand in the description, and never becomes a comment.
    const needsNone = scenarios.length === 0 && (!headings[0]?.rule || told.includes(wordsOf(claim.text)));
    return needsNone ? [] : claim;
  });
}

function ruleChanges(snapshot: Snapshot, file: FeatureText): ProseChange[] {
  const { paired } = pairScenarios(snapshot.scenarios, file.scenarios);
  const { headings, named } = pairRules(snapshot, file, paired);
  const claimOf = new Map([...named].map(([claim, { rule }]) => [rule, claim]));
  const hasRules = headings.some(({ rule }) => rule);
  const gone = goneRules(snapshot, { headings, named });

  const changes = sectionsOf(snapshot).flatMap(({ claim, scenarios }): ProseChange[] => {
    const present = scenarios.flatMap(({ id }) => paired.get(id) ?? []);
    if (claim && gone.includes(claim)) {
      const { line } = (present[0]?.scenario ?? file.feature).location;
      return [{ line, message: `The rule “${claim.text}” is gone.`, before: claim.text }];
    }
    const strays = present.filter(
      ({ rule }) => hasRules && (rule ? (claimOf.get(rule) ?? '') : undefined) !== claim?.id,
    );
    return strays.map(({ rule, scenario }) => ({
      line: scenario.location.line,
      message: `“${scenario.name}” now stands ${rule ? `under the rule “${rule.name}”` : 'under no rule'}.`,
      before: claim?.text,
      after: rule?.name,
    }));
  });
  for (const { id, text } of snapshot.claims) {
    const { name = text, line = 0, rule } = named.get(id) ?? {};
    if (wordsOf(name) !== wordsOf(text))
      changes.push({ line, message: `The rule “${text}” is renamed.`, before: text, after: name });
    const description = snapshot.frame.rules.find(({ claim }) => claim === id)?.description;
    if (rule)
      changes.push(
        ...redescribed(`The description of the rule “${text}”`, line, description, rule.description),
      );
  }
  for (const { name, line, rule } of headings) {
    if (!rule || claimOf.has(rule)) continue;
    const after = plainProse(`${name}\n${rule.description}`);
    changes.push({ line, message: `The rule “${name}” was never approved for this feature.`, after });
  }
  return changes.sort((one, other) => one.line - other.line);
}

/** How the description and the rules differ from their approval. Indenting and wrapping are no change. */
export function proseChanges(snapshot: Snapshot, file: FeatureText): ProseChange[] {
  const { location, description } = file.feature;
  const isPlain = snapshot.claims.length === 0 && rulesOf(file.feature).length === 0;
  return [
    ...redescribed(
      'The feature’s description',
      location.line,
      featureProse(snapshot).join('\n'),
      description,
    ),
    ...(isPlain ? [] : ruleChanges(snapshot, file)),
  ];
}

export function titleChanges({ title }: Snapshot, { feature }: FeatureText): ProseChange[] {
  if (feature.name === title) return [];
  const message = 'The feature’s title differs from its approval.';
  return [{ line: feature.location.line, message, before: title, after: feature.name }];
}

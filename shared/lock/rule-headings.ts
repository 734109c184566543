import type { Feature, Rule } from '@cucumber/messages';
import { keywordsFor } from '../gherkin/keywords';
import { rulesOf, type Placed } from '../gherkin/walk';
import type { Line, Wording } from './approval';

/** Where a feature file names a claim: a rule, or the comment that stands for one in a file without rules. */
export interface RuleHeading {
  name: string;
  line: number;
  rule?: Rule;
}

export interface FeatureText {
  feature: Feature;
  scenarios: Placed[];
  text: string;
}

export interface RulePairing {
  headings: RuleHeading[];
  /** By claim. */
  named: Map<string, RuleHeading>;
}

/** Prose however it is indented or wrapped. */
export function wordsOf(prose = ''): string {
  return prose.replace(/\s+/g, ' ').trim();
}

function isInDocString({ scenario, backgrounds }: Placed, line: number): boolean {
  return [...backgrounds, scenario]
    .flatMap(({ steps }) => steps.flatMap(({ docString }) => docString ?? []))
    .some(
      ({ location, content }) => line > location.line && line <= location.line + content.split('\n').length,
    );
}

function ruleComments({ feature, scenarios, text }: FeatureText): RuleHeading[] {
  const keywords = keywordsFor(feature.language, 'rule');
  return text.split('\n').flatMap((content, at) => {
    const [, keyword = '', name = ''] = /^\s*#([^:]*):(.*)/.exec(content) ?? [];
    if (!keywords.includes(keyword.trim())) return [];
    return scenarios.some((placed) => isInDocString(placed, at + 1))
      ? []
      : { name: name.trim(), line: at + 1 };
  });
}

/** Knows a claim's heading by its name, or else by the scenarios under it. `paired` has the file's scenarios by id. */
export function pairRules(
  { claims, scenarios }: Pick<Wording, 'claims' | 'scenarios'>,
  file: FeatureText,
  paired: Map<string, Placed>,
): RulePairing {
  const rules = rulesOf(file.feature).map((rule) => ({ name: rule.name, line: rule.location.line, rule }));
  const headings: RuleHeading[] = rules.length > 0 || claims.length === 0 ? rules : ruleComments(file);
  const under = new Map<string | undefined, (RuleHeading | undefined)[]>();
  for (const { id, claim } of headings.length > 0 ? scenarios : []) {
    const start = paired.get(id)?.scenario.location.line ?? 0;
    under.set(claim, [...new Set(under.get(claim)).add(headings.findLast(({ line }) => line < start))]);
  }
  const byName = new Map<string, RuleHeading[]>();
  for (const heading of headings)
    byName.set(wordsOf(heading.name), [...(byName.get(wordsOf(heading.name)) ?? []), heading]);
  const namesakes = ({ text }: Line): RuleHeading[] => byName.get(wordsOf(text)) ?? [];
  const holders = ({ id }: Line): RuleHeading[] => under.get(id)?.flatMap((heading) => heading ?? []) ?? [];
  const both = (claim: Line): RuleHeading[] => namesakes(claim).filter((one) => holders(claim).includes(one));

  const named = new Map<string, RuleHeading>();
  const free = new Set(headings);
  for (const candidates of [both, namesakes, holders]) {
    for (const claim of claims.filter(({ id }) => !named.has(id))) {
      const heading = candidates(claim).find((one) => free.has(one));
      if (heading && free.delete(heading)) named.set(claim.id, heading);
    }
  }
  return { headings, named };
}

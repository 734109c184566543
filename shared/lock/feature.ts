import type { Background, Feature, Rule, Scenario, Tag } from '@cucumber/messages';
import { parseGherkin, type SyntaxFault } from '../gherkin/parse-scenario';

/** A scenario with what stands around it. */
export interface Placed {
  feature: Feature;
  rule?: Rule;
  scenario: Scenario;
  /** The feature's, then the rule's. */
  backgrounds: Background[];
}

export interface ReadFeature {
  /** Missing where the file has a fault, or holds nothing but comments. */
  feature?: Feature;
  scenarios: Placed[];
  faults: SyntaxFault[];
}

export function tagsOf(node: { tags: readonly Tag[] } | undefined): string[] {
  return node?.tags.map(({ name }) => name) ?? [];
}

/** Its own tags and those that it inherits. */
export function allTagsOf({ feature, rule, scenario }: Placed): string[] {
  return [...tagsOf(feature), ...tagsOf(rule), ...tagsOf(scenario)];
}

export function backgroundOf(parent: Feature | Rule): Background | undefined {
  return parent.children[0]?.background;
}

export function rulesOf(feature: Feature): Rule[] {
  return feature.children.flatMap(({ rule }) => rule ?? []);
}

function scenariosIn(feature: Feature, rule?: Rule): Placed[] {
  const backgrounds = [backgroundOf(feature), rule && backgroundOf(rule)].flatMap((found) => found ?? []);
  const { children } = rule ?? feature;
  return children.flatMap(({ scenario }) => (scenario ? { feature, rule, scenario, backgrounds } : []));
}

// Java and Python runners start a new line at these, so a "comment" could carry a live tag or step.
// eslint-disable-next-line no-control-regex
const HIDDEN_BREAK = /[\r\v\f\x1c-\x1e\x85\u2028\u2029](?=[^\S\n]*\S)/;

function hiddenBreak(text: string): SyntaxFault | undefined {
  const found = HIDDEN_BREAK.exec(text);
  if (!found) return undefined;
  const code = found[0].charCodeAt(0).toString(16).toUpperCase().padStart(4, '0');
  return {
    line: text.slice(0, found.index).split('\n').length,
    message: `Some runners break this line at the character U+${code} and others do not. Use LF or CRLF line endings.`,
  };
}

/** Reads a feature file's text, refusing what runners would read in different ways. */
export function readFeature(text: string): ReadFeature {
  const hidden = hiddenBreak(text);
  if (hidden) return { scenarios: [], faults: [hidden] };
  const { parsed, faults } = parseGherkin(text);
  const feature = parsed?.feature;
  if (!feature) return { scenarios: [], faults };
  const scenarios = [undefined, ...rulesOf(feature)].flatMap((rule) => scenariosIn(feature, rule));
  return { feature, scenarios, faults };
}

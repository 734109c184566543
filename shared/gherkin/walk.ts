import type { Background, Feature, Rule, Scenario, Tag } from '@cucumber/messages';

/** A scenario with what stands around it. */
export interface Placed {
  feature: Feature;
  rule?: Rule;
  scenario: Scenario;
  /** The feature's, then the rule's. */
  backgrounds: Background[];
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

/** Its own background and scenarios, without those of its rules. */
export function blocksOf(parent: Feature | Rule): (Background | Scenario)[] {
  return parent.children.flatMap(({ background, scenario }) => background ?? scenario ?? []);
}

/** The feature, its rules, and the backgrounds and scenarios of each, in the order of the file. */
export function nodesOf(feature: Feature): (Feature | Rule | Background | Scenario)[] {
  return [feature, ...rulesOf(feature)].flatMap((parent) => [parent, ...blocksOf(parent)]);
}

/** Every scenario, those in rules too. */
export function placedIn(feature: Feature): Placed[] {
  return [undefined, ...rulesOf(feature)].flatMap((rule) => {
    const backgrounds = [backgroundOf(feature), rule && backgroundOf(rule)].flatMap((found) => found ?? []);
    const { children } = rule ?? feature;
    return children.flatMap(({ scenario }) => (scenario ? { feature, rule, scenario, backgrounds } : []));
  });
}

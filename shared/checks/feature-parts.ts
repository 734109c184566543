import type { Feature, FeatureChild, Rule, Scenario, Tag } from '@cucumber/messages';

export function rulesOf(feature: Feature): Rule[] {
  return feature.children.flatMap(({ rule }) => rule ?? []);
}

/** Backgrounds and scenarios, those inside rules too. */
export function leavesOf({ children }: { children: readonly FeatureChild[] }): FeatureChild[] {
  return children.flatMap((child) => child.rule?.children ?? child);
}

export function scenariosOf(parent: { children: readonly FeatureChild[] }): Scenario[] {
  return leavesOf(parent).flatMap(({ scenario }) => scenario ?? []);
}

/** The id in a `@story-ID` or `@scn-ID` tag. */
export function taggedId(tags: readonly Tag[], kind: 'story' | 'scn'): string | undefined {
  return tags.find(({ name }) => name.startsWith(`@${kind}-`))?.name.slice(kind.length + 2);
}

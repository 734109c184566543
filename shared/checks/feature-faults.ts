import type { Feature, FeatureChild, Scenario, Step } from '@cucumber/messages';
import { leavesOf, rulesOf } from './feature-parts';
import type { Fault } from './finding';
import { descriptionFaults } from './scenario-faults';

/** Each scenario with the background steps that run before it. */
export function scenariosWithBackground(
  { children }: { children: readonly FeatureChild[] },
  inherited: readonly Step[] = [],
): { scenario: Scenario; background: readonly Step[] }[] {
  const background = [...inherited, ...children.flatMap((child) => child.background?.steps ?? [])];
  return children.flatMap(({ scenario, rule }) =>
    rule ? scenariosWithBackground(rule, background) : scenario ? { scenario, background } : [],
  );
}

/** What the parser took for description outside the scenarios. */
export function frameFaults(feature: Feature, lines: string[]): Fault[] {
  const backgrounds = leavesOf(feature).flatMap(({ background }) => background ?? []);
  return [feature, ...rulesOf(feature), ...backgrounds].flatMap((node) =>
    descriptionFaults(node, feature.language, lines),
  );
}

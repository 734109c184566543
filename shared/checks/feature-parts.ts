import type { Feature, FeatureChild } from '@cucumber/messages';

/** Backgrounds and scenarios, those inside rules too. */
export function leavesOf({ children }: Feature): FeatureChild[] {
  return children.flatMap((child) => child.rule?.children ?? child);
}

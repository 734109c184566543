import type { Feature } from '@cucumber/messages';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { readFeatureAs } from '../../shared/gherkin/read-feature';
import type { Workspace } from '../workspace/workspace';
import type { CodeTree } from './code-tree';
import type { LockedStory } from './locked-stories';

/** By path from the workspace. */
export type FeatureFiles = Map<string, Feature>;

/** The locked stories' feature files, and the others in the features folder. One that does not parse is left to the runner. */
export function readFeatures(
  workspace: Workspace,
  { prefix, blobs }: CodeTree,
  stories: LockedStory[],
): FeatureFiles {
  const features = new Map(
    stories.flatMap(({ file, feature }) => (feature ? [[file, feature] as const] : [])),
  );
  const folder = workspace.features === '.' ? prefix : `${prefix}${workspace.features}/`;
  for (const fromTop of blobs.keys()) {
    const file = fromTop.slice(prefix.length);
    if (!fromTop.startsWith(folder) || !isFeatureName(file) || features.has(file)) continue;
    const { feature } = readFeatureAs(file, workspace.readText(file) ?? '');
    if (feature) features.set(file, feature);
  }
  return features;
}

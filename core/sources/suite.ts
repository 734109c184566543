import type { Background, Scenario } from '@cucumber/messages';
import type { SourceExcerpt } from '../../shared/sources/source';
import { featureFile, type FeatureFile } from '../gate/feature-file';
import { diskTree, featureFilesUnder } from '../gate/tree';
import { inSlices } from '../story/in-slices';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';

const parsed = workspaceCache<FeatureFile>();

/** The workspace's feature files. Each is parsed again only when it has changed. */
export async function suiteOf(workspace: Workspace): Promise<FeatureFile[]> {
  const tree = diskTree(workspace.root);
  const features: FeatureFile[] = [];
  for await (const file of inSlices(featureFilesUnder(tree, workspace.features))) {
    const bytes = tree.read(file);
    if (bytes)
      features.push(parsed(workspace, file, bytes.toString('latin1'), () => featureFile(file, bytes)));
  }
  return features;
}

function lastLineOf(block: Background | Scenario): number {
  const step = block.steps.at(-1);
  const examples = 'examples' in block ? block.examples.at(-1) : undefined;
  const { docString } = step ?? {};
  const last = examples?.tableBody.at(-1) ?? examples ?? step?.dataTable?.rows.at(-1) ?? step ?? block;
  const closing = docString ? docString.location.line + docString.content.split('\n').length + 1 : 0;
  return Math.max(last.location.line, closing);
}

/** A scenario or Background as its file has it, without its tags. */
export function blockIn({ text }: FeatureFile, block: Background | Scenario): SourceExcerpt {
  const { line, column = 1 } = block.location;
  const indent = new RegExp(`^[ \\t]{0,${column - 1}}`);
  const lines = text.split(/\r?\n/).slice(line - 1, lastLineOf(block));
  return { line, text: lines.map((each) => each.replace(indent, '')).join('\n') };
}

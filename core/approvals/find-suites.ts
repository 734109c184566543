import path from 'node:path';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { idTagsIn, scenarioIdsIn } from '../../shared/gherkin/id-tags';
import type { Adoptable } from '../../shared/lock/views';
import { judgeFeatures } from '../gate/judge-features';
import { isWithin, type Layout } from '../gate/layout';
import { readLedgers } from '../gate/ledger';
import { workspaceAround } from '../gate/root';
import { filesUnder, isSkipped } from '../gate/tree';
import { workspaceGate } from '../gate/workspace-gate';
import { unignoredFiles } from '../git/list-files';
import type { Workspace } from '../workspace/workspace';

// Without git to say what is ignored, these are taken for a build's copies and other people's code.
const BUILT = new Set(['target', 'build', 'dist', 'out', 'bin', 'obj', 'vendor', 'venv']);

async function featureFilesIn(root: string, { tree }: Layout): Promise<string[]> {
  const files =
    (await unignoredFiles(root, '*.feature', '*.feature.md')) ??
    filesUnder(tree, '.', (name) => isSkipped(name) || BUILT.has(name));
  return files.filter((file) => isFeatureName(file) && !file.split('/').some(isSkipped)).sort();
}

/** The folder that a runner would be pointed at: the one named “features”, or else the highest with a feature file. */
function suiteOf(file: string, occupied: Set<string>): string {
  const steps = file.split('/').slice(0, -1);
  const folders = steps.map((_name, at) => steps.slice(0, at + 1).join('/'));
  return folders.find((folder) => /(^|\/)features$/i.test(folder) || occupied.has(folder)) ?? '.';
}

/** The feature files that belong to no story, wherever in the workspace they are. */
export async function adoptable(workspace: Workspace): Promise<Adoptable> {
  const { root } = workspace;
  const { layout, trust } = workspaceGate(workspace);
  const { unlocked, homes } = judgeFeatures(layout, readLedgers(layout, trust));
  const locked = new Set(homes.values());
  const isFree = (file: string): boolean => {
    if (isWithin(layout.features, file) || locked.has(file)) return false;
    if (workspaceAround(path.dirname(path.join(root, file))) !== root) return false;
    const isPlainFile = layout.tree.list(path.posix.dirname(file)).files.includes(path.posix.basename(file));
    return isPlainFile && scenarioIdsIn(idTagsIn(String(layout.tree.read(file)))).length === 0;
  };
  const elsewhere = (await featureFilesIn(root, layout)).filter(isFree);
  const occupied = new Set(elsewhere.map((file) => path.posix.dirname(file)));
  const suites = new Map<string, string[]>();
  for (const file of elsewhere) {
    const folder = suiteOf(file, occupied);
    suites.set(folder, [...(suites.get(folder) ?? []), file]);
  }
  return {
    files: unlocked,
    suites: [...suites].map(([folder, files]) => ({ folder, files })),
    features: layout.features,
    featuresInUse: unlocked.length > 0 || [...locked].some((file) => isWithin(layout.features, file)),
  };
}

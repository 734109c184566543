import { statSync } from 'node:fs';
import path from 'node:path';
import { workspaceCache } from '../workspace/cache';
import type { Workspace } from '../workspace/workspace';
import { approversFolder } from './layout';
import { openGate, type Gate } from './state';
import { diskTree } from './tree';

const opened = workspaceCache<Gate>();

/** The gate on disk. It stays the same object until the settings or the approvers change. */
export function workspaceGate(workspace: Workspace): Gate {
  const tree = diskTree(workspace.root);
  const folder = approversFolder(workspace.specs);
  const decisions = tree.list(folder).files.map((name) => {
    const stat = statSync(path.join(workspace.root, folder, name), { throwIfNoEntry: false });
    return `${name} ${stat?.size} ${stat?.ctimeMs}`;
  });
  const stamp = [tree.read(workspace.settingsFile), ...decisions].join('\n');
  return opened(workspace, folder, stamp, () => openGate(tree));
}

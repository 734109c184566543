import path from 'node:path';
import { DEFAULT_SPECS, findWorkspace, POINTER_FILE, SETTINGS_FILE } from '../../workspace/locate';
import { Repository } from './repository';
import type { VerifyOptions } from './verify';

/** The workspace at or above a folder. One that the change under review deletes still counts. */
export function gateRoot(folder: string, { base, staged }: VerifyOptions): string | undefined {
  const found = findWorkspace(folder);
  if (found || (base === undefined && !staged)) return found;
  for (let root = folder; ; root = path.dirname(root)) {
    const repository = Repository.around(root);
    const commit = repository?.commitOf(base ?? 'HEAD');
    if (!repository || !commit) return undefined;
    const tree = repository.at(commit);
    if (tree.read(POINTER_FILE) ?? tree.read(`${DEFAULT_SPECS}/${SETTINGS_FILE}`)) return root;
    if (root === repository.top) return undefined;
  }
}

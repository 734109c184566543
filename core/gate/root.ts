import path from 'node:path';
import { DEFAULT_SPECS, findWorkspace, POINTER_FILE } from '../workspace/locate';
import type { Change } from './account';
import { isWithin, specsFolder } from './layout';
import { diskTree } from './tree';

function pointsAt(root: string, specs: string): boolean {
  try {
    return path.join(root, specsFolder(diskTree(root))) === specs;
  } catch {
    // A broken pointer is reported where it is used.
    return false;
  }
}

/** The workspace at or above a folder. A pointer to docs/specs does not make one of docs. */
export function workspaceAround(folder: string): string | undefined {
  const found = findWorkspace(folder);
  if (!found || found === path.dirname(found) || diskTree(found).read(POINTER_FILE)) return found;
  const outer = findWorkspace(path.dirname(found));
  return outer && pointsAt(outer, path.join(found, DEFAULT_SPECS)) ? outer : found;
}

/** The root, from the repository's top, that a command in `folder` means. One that the change deletes still counts. */
export function ownRoot(folder: string, { repository, now, forks, base }: Change): string | undefined {
  const fromTop = (place: string): string =>
    path.relative(repository.top, place).replaceAll(path.sep, '/') || '.';
  // Git does not list a workspace that it ignores.
  const found = workspaceAround(folder);
  const revisions = [now, ...[...forks, ...(base ? [base] : [])].map(({ revision }) => revision)];
  return [
    ...revisions.flatMap(({ places }) => places.map(({ root }) => root)),
    ...(found && !fromTop(found).startsWith('..') ? [fromTop(found)] : []),
  ]
    .filter((root) => isWithin(root, fromTop(folder)))
    .sort((one, other) => path.posix.join('/', other).length - path.posix.join('/', one).length)[0];
}

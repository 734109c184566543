import { existsSync } from 'node:fs';
import path from 'node:path';
import { findMove } from '../approvals/move-workspace';
import { approversFolder } from '../gate/layout';
import { Repository } from '../gate/repository';
import { Revision, sharesRecords, type Place } from '../gate/revision';
import { objectsNamed } from '../git/objects';
import { ask } from '../git/git';
import { placeNames, type HookTarget } from '../hooks/install/target';
import { SETTINGS_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';

/** Reading a whole revision is slow, so git is first asked for a sign of a move. */
async function formerPlaces(workspace: Workspace, { folder }: HookTarget): Promise<Place[]> {
  const { root, specs, settingsFile } = workspace;
  const [[head, settings], decided] = await Promise.all([
    objectsNamed(root, ['HEAD', `HEAD:./${settingsFile}`]),
    ask(root, ['status', '--porcelain', '-uall', '--', `:(literal)${approversFolder(specs)}`]),
  ]);
  const repository = Repository.around(root);
  if (!repository || !head) return [];
  // A move that is already committed takes its hooks along when it is signed.
  if (settings) return decided ? [findMove(workspace)?.from ?? []].flat() : [];
  const now = Revision.onDisk(repository).placeAt(folder);
  return Revision.at(repository, head).places.filter((one) => one.root === folder || sharesRecords(one, now));
}

/** Where the workspace stood before a move that is not wholly committed. */
export async function formerSite(workspace: Workspace, target: HookTarget): Promise<HookTarget | undefined> {
  const places = await formerPlaces(workspace, target);
  const from = places.find(({ specs }) => !existsSync(path.join(target.top, specs, SETTINGS_FILE)));
  return from && { ...target, ...placeNames(from.root, path.posix.relative(from.root, from.specs) || '.') };
}

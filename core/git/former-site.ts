import { existsSync } from 'node:fs';
import path from 'node:path';
import { placeNames, type Site } from '../guard/install/site';
import { Repository } from '../lock/gate/repository';
import { Revision, sharesRecords, type Place } from '../lock/gate/revision';
import { approversFolder } from '../lock/gate/site';
import { findMove } from '../lock/move-workspace';
import { SETTINGS_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';
import { objectsNamed } from './objects';
import { ask } from './repository';

/** Reading a whole revision is slow, so git is first asked for a sign of a move. */
async function formerPlaces(workspace: Workspace, { folder }: Site): Promise<Place[]> {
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
export async function formerSite(workspace: Workspace, site: Site): Promise<Site | undefined> {
  const places = await formerPlaces(workspace, site);
  const from = places.find(({ specs }) => !existsSync(path.join(site.top, specs, SETTINGS_FILE)));
  return from && { ...site, ...placeNames(from.root, path.posix.relative(from.root, from.specs) || '.') };
}

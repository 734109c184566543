import { existsSync, lstatSync } from 'node:fs';
import path from 'node:path';
import { isFeatureName } from '../../../shared/gherkin/feature-name';
import { filesUnder } from './expand-glob';
import { HOOK_FOLDER } from './hook-files';
import { judgeWrite, type Refusal } from './judge-write';
import { realFile, workspacesAround, type Places } from './places';
import { isFolder } from './read-file';
import { shellWrites } from './shell-writes';

/** Records are all named alike, so a pattern that spares the first few spares them all. */
const RECORDS_TRIED = 20;

const holds = (folder: string, file: string): boolean =>
  path.join(file, '/').startsWith(path.join(folder, '/'));

function* first<T>(count: number, all: Iterable<T>): Generator<T> {
  let left = count;
  for (const one of all) {
    if (left-- === 0) return;
    yield one;
  }
}

/** The files in `folder` that the gate may care about. The rest of it is never walked. */
function* guardedFilesIn(folder: string, workspaces: Places[]): Generator<string> {
  if (HOOK_FOLDER.test(folder)) yield* filesUnder(folder);
  for (const { root, features, records, settings, script } of workspaces) {
    const overlap = (place: string): Iterable<string> => {
      const whole = path.join(root, place);
      return holds(folder, whole) ? filesUnder(whole) : holds(whole, folder) ? filesUnder(folder) : [];
    };
    yield* [script, ...settings]
      .map((file) => path.join(root, file))
      .filter((file) => holds(folder, file) && existsSync(file));
    for (const place of records) yield* first(RECORDS_TRIED, overlap(place));
    for (const file of overlap(features)) if (isFeatureName(file)) yield file;
  }
}

/** `home` is a folder of the workspace that the hook was installed for, which may lie below `cwd`. */
export function judgeShell(line: string, cwd: string, home = cwd): Refusal | undefined {
  for (const write of shellWrites(line, cwd)) {
    if ('refusal' in write) return { reason: write.refusal, workspace: workspacesAround(home)[0] };
    const { path: target, sweep = () => !isFolder(target) } = write;
    // Removing a link leaves what it points to.
    const sweepsFolder = write.sweep && isFolder(target) && !lstatSync(target).isSymbolicLink();
    const real = sweepsFolder ? realFile(target) : undefined;
    const workspaces = real ? [real, home].flatMap(workspacesAround) : [];
    const distinct = [...new Map(workspaces.map((places) => [places.root, places])).values()];
    for (const file of real ? guardedFilesIn(real, distinct) : [target]) {
      const refusal = sweep(file) ? judgeWrite(file, () => null) : undefined;
      if (refusal) return refusal;
    }
  }
  return undefined;
}

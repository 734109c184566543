import { accessSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { fileFailure } from './file-failure';
import { patientlySync } from './patiently';

function replace(target: string, content: string, mode: number | undefined): void {
  const staged = path.join(path.dirname(target), `.amigos-${process.pid}.tmp`);
  try {
    writeFileSync(staged, content, { mode, flush: true });
    patientlySync(() => renameSync(staged, target));
  } finally {
    rmSync(staged, { force: true });
  }
}

/** Writes one file that is no part of a workspace: whole, or not at all. Without `mode`, it keeps its own. */
export function replaceFile(file: string, content: string, mode?: number): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    if (!old) return replace(file, content, mode);
    // A pipe or a device, such as /dev/stdout, must stay what it is.
    if (!old.isFile()) return writeFileSync(file, content);
    accessSync(file, constants.W_OK);
    replace(realpathSync.native(file), content, mode ?? old.mode);
  } catch (error) {
    throw fileFailure(error, 'write', file);
  }
}

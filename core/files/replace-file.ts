import {
  accessSync,
  chmodSync,
  constants,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { fileFailure } from './file-failure';
import { patientlySync } from './patiently';

/** Puts a file in the place of whatever is there, a link included: whole, or not at all. The umask does not touch `mode`. */
export function writeAtomically(target: string, content: string | Uint8Array, mode?: number): void {
  const staged = path.join(path.dirname(target), `.amigos-${process.pid}.tmp`);
  try {
    writeFileSync(staged, content, { mode, flush: true });
    if (mode !== undefined) chmodSync(staged, mode);
    patientlySync(() => renameSync(staged, target));
  } finally {
    rmSync(staged, { force: true });
  }
}

/** Saves a file outside any workspace atomically, through its links and only if it is writable. Without `mode`, it keeps its own. */
export function replaceFile(file: string, content: string | Uint8Array, mode?: number): void {
  try {
    const old = statSync(file, { throwIfNoEntry: false });
    if (!old) return writeAtomically(file, content, mode);
    // A pipe or a device, such as /dev/stdout, must stay what it is.
    if (!old.isFile()) return writeFileSync(file, content);
    accessSync(file, constants.W_OK);
    writeAtomically(realpathSync.native(file), content, mode ?? old.mode);
  } catch (error) {
    throw fileFailure(error, 'write', file);
  }
}

import { chmod, rm } from 'node:fs/promises';
import { renamePatiently } from '../files/patiently';
import { writeDurably } from '../files/transaction';

/** Writes a hook or a file of git's, in any encoding and with exactly this mode, whole or not at all. */
export async function replaceFile(file: string, content: string | Uint8Array, mode = 0o644): Promise<void> {
  const staged = `${file}.${process.pid}.tmp`;
  try {
    await writeDurably(staged, content);
    await chmod(staged, mode);
    await renamePatiently(staged, file);
  } finally {
    await rm(staged, { force: true });
  }
}

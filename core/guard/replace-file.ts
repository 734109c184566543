import { chmod, rename, rm } from 'node:fs/promises';
import { writeDurably } from '../files/transaction';

/** Writes a file that lies outside the workspace, whole or not at all. */
export async function replaceFile(file: string, content: string | Uint8Array, mode = 0o644): Promise<void> {
  const staged = `${file}.${process.pid}.tmp`;
  try {
    await writeDurably(staged, content);
    await chmod(staged, mode);
    await rename(staged, file);
  } finally {
    await rm(staged, { force: true });
  }
}

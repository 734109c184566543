import { statSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { errorCode } from './file-failure';

const STALE_MS = 8_000;

/** Keeps other processes from writing until the returned function is called. A killed holder's lock expires. */
export async function takeWriteLock(scratch: string): Promise<() => Promise<void>> {
  const ignore = path.join(scratch, '.gitignore');
  await mkdir(scratch, { recursive: true });
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) await writeFile(ignore, '*\n');
  const { lock } = (await import('proper-lockfile')).default;
  const deadline = Date.now() + 4 * STALE_MS;
  for (;;) {
    try {
      // Each write also compares the file with what was read, so a lost lock cannot lose an edit.
      const options = {
        lockfilePath: path.join(scratch, 'lock'),
        stale: STALE_MS,
        onCompromised: () => undefined,
      };
      const release = await lock(scratch, options);
      return () => release().catch(() => undefined);
    } catch (error) {
      if (errorCode(error) !== 'ELOCKED') throw error;
      if (Date.now() > deadline)
        throw new Failure('busy', 'Another program is writing to this workspace. Try again.');
      await new Promise((resolve) => setTimeout(resolve, 10 + Math.random() * 40));
    }
  }
}

import { rename } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode } from './file-failure';

// Windows refuses a rename while a virus scanner, an indexer or a sync client has either file open.
const PASSING = ['EPERM', 'EACCES', 'EBUSY'];
const PAUSES_MS = [10, 20, 40, 80, 150, 300, 600, 1000, 1000, 1000];

const mayPass = (error: unknown): boolean => PASSING.includes(errorCode(error) ?? '');

/** Repeats a step that is refused, for about four seconds. */
export async function patiently<T>(step: () => Promise<T>): Promise<T> {
  for (const pause of PAUSES_MS) {
    try {
      return await step();
    } catch (error) {
      if (!mayPass(error)) throw error;
      await sleep(pause);
    }
  }
  return step();
}

export function patientlySync<T>(step: () => T): T {
  for (const pause of PAUSES_MS) {
    try {
      return step();
    } catch (error) {
      if (!mayPass(error)) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, pause);
    }
  }
  return step();
}

export function renamePatiently(from: string, to: string): Promise<void> {
  return patiently(() => rename(from, to));
}

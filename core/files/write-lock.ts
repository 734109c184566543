import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { mkdir, rm, writeFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../shared/contract/failure';
import { errorCode } from './file-failure';
import { hasJournal } from './journal';
import { patiently, renamePatiently } from './patiently';

const STALE_MS = 8_000;
const WAIT_MS = 4 * STALE_MS;
/** A process id can pass to another program, so it is believed for only so long. */
const LONGEST_SAVE_MS = 10 * 60_000;
const WRITER = 'writer.json';

interface Writer {
  computer: string;
  pid: number;
  since: number;
}

export interface WriteLock {
  /** Where this save stages its files. It is gone if another writer has taken over. */
  folder: string;
  /** The folders of earlier saves that never ended. Their writers can no longer reach them. */
  abandoned: string[];
  release(): Promise<void>;
}

const thisComputer = (): string => `${process.platform} ${hostname()}`;
const newFolder = (scratch: string): string => path.join(scratch, `save-${randomUUID().slice(0, 13)}`);

export function saveFolders(scratch: string): string[] {
  if (!statSync(scratch, { throwIfNoEntry: false })) return [];
  return readdirSync(scratch, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith('save-'))
    .map(({ name }) => path.join(scratch, name));
}

export function removeSaveFolder(folder: string): Promise<void> {
  return patiently(() => rm(folder, { recursive: true, force: true }));
}

/** The process that is still at work in a folder. One that is paused or busy cannot keep its lock fresh. */
function processIn(folder: string): number | undefined {
  let writer: Writer | undefined;
  try {
    writer = JSON.parse(readFileSync(path.join(folder, WRITER), 'utf8')) as Writer;
    const isRecent = Math.abs(Date.now() - writer.since) < LONGEST_SAVE_MS;
    if (!isRecent || writer.computer !== thisComputer() || writer.pid === process.pid) return undefined;
    process.kill(writer.pid, 0);
    return writer.pid;
  } catch (error) {
    // Another user's process may not be signalled.
    return errorCode(error) === 'EPERM' ? writer?.pid : undefined;
  }
}

/** Renames the folders, so that a writer that was wrongly taken for dead fails at its next step. */
async function takeAway(scratch: string, folders: string[]): Promise<string[]> {
  const taken: string[] = [];
  for (const folder of folders) {
    const renamed = newFolder(scratch);
    try {
      await renamePatiently(folder, renamed);
      taken.push(renamed);
    } catch (error) {
      if (errorCode(error) !== 'ENOENT') throw error;
    }
  }
  return taken;
}

/** The lock, or else who is in the way. */
async function tryLock(scratch: string): Promise<WriteLock | string> {
  const { lock } = (await import('proper-lockfile')).default;
  let unlock: () => Promise<void>;
  try {
    // This lock only gives writers their turns. Their folders keep them apart, so losing it does no harm.
    const lockfilePath = path.join(scratch, 'lock');
    unlock = await lock(scratch, { lockfilePath, stale: STALE_MS, onCompromised: () => undefined });
  } catch (error) {
    if (errorCode(error) === 'ELOCKED') return 'Another program';
    throw error;
  }
  const folder = newFolder(scratch);
  const leave = async (): Promise<void> => {
    await patiently(() => rm(path.join(folder, WRITER), { force: true }));
    if (!hasJournal(folder)) await removeSaveFolder(folder);
  };
  // What cannot be cleared away now is cleared by the next writer.
  const release = (): Promise<void> =>
    leave()
      .finally(unlock)
      .catch(() => undefined);
  try {
    // Of two writers that each enter before they look, at least one sees the other.
    const writer: Writer = { computer: thisComputer(), pid: process.pid, since: Date.now() };
    await mkdir(folder);
    await writeFile(path.join(folder, WRITER), JSON.stringify(writer));
    const others = saveFolders(scratch).filter((other) => other !== folder);
    const pid = others.map(processIn).find(Boolean);
    if (!pid) return { folder, abandoned: await takeAway(scratch, others), release };
    await release();
    return `Another program (process ${pid}, which may be paused)`;
  } catch (error) {
    await release();
    throw error;
  }
}

/** Keeps other processes from writing until it is released. A killed holder's lock expires. */
export async function takeWriteLock(scratch: string): Promise<WriteLock> {
  const ignore = path.join(scratch, '.gitignore');
  await mkdir(scratch, { recursive: true });
  if (!statSync(ignore, { throwIfNoEntry: false })?.size) await writeFile(ignore, '*\n');
  const deadline = Date.now() + WAIT_MS;
  for (;;) {
    const result = await tryLock(scratch);
    if (typeof result !== 'string') return result;
    if (Date.now() > deadline)
      throw new Failure('busy', `${result} is writing to this workspace. Try again.`);
    await sleep(10 + Math.random() * 40);
  }
}

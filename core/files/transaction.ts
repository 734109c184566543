import { existsSync, readFileSync } from 'node:fs';
import { access, constants, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { confine } from './confine';
import { fileFailure } from './file-failure';

export interface FileChange {
  file: string;
  /** Null deletes the file. */
  content: string | Uint8Array | null;
  /** What the file held when it was read, or null if it must not exist. Left out, anything is overwritten. */
  expected?: string | Uint8Array | null;
}

interface Step {
  file: string;
  staged: string | null;
}

const JOURNAL = 'journal.json';
const BATCH = 32;
const STAGED = /^staged-\d+$/;

export async function writeDurably(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const handle = await open(file, 'w', mode);
  try {
    await handle.writeFile(content);
    await handle.sync();
  } finally {
    await handle.close();
  }
}

function isAsExpected(bytes: Buffer | null, expected: FileChange['expected']): boolean {
  if (expected === undefined) return true;
  if (bytes === null || expected === null) return bytes === expected;
  return bytes.equals(Buffer.from(expected)) || decodeText(bytes).text === expected;
}

async function apply(root: string, scratch: string, steps: Step[]): Promise<void> {
  for (const { file, staged } of steps) {
    try {
      const target = confine(root, file);
      if (staged === null) await rm(target, { force: true });
      else if (STAGED.test(staged) && existsSync(path.join(scratch, staged)))
        await rename(path.join(scratch, staged), target);
    } catch (error) {
      throw fileFailure(error, 'write', file);
    }
  }
}

export function isInterrupted(scratch: string): boolean {
  return existsSync(path.join(scratch, JOURNAL));
}

/** Completes a write that was interrupted after its journal was on disk, and discards one that was not. */
export async function recover(root: string, scratch: string): Promise<void> {
  const journal = path.join(scratch, JOURNAL);
  if (existsSync(journal)) {
    await apply(root, scratch, JSON.parse(readFileSync(journal, 'utf8')) as Step[]);
    await rm(journal);
  }
  for (const name of await readdir(scratch))
    if (STAGED.test(name)) await rm(path.join(scratch, name), { force: true });
}

async function stage(
  root: string,
  staged: string,
  { file, content, expected }: FileChange,
): Promise<boolean> {
  const target = confine(root, file);
  const before = existsSync(target) ? readFileSync(target) : null;
  if (content === null ? before === null : before?.equals(Buffer.from(content))) return false;
  if (!isAsExpected(before, expected)) {
    throw new Failure(
      'changed-meanwhile',
      'This file changed on disk meanwhile, so nothing was saved. Try again.',
      { file },
    );
  }
  await mkdir(path.dirname(target), { recursive: true });
  // A folder that refuses the rename must be found now, while nothing has changed.
  await access(path.dirname(target), constants.W_OK);
  if (content !== null) await writeDurably(staged, content, before ? (await stat(target)).mode : undefined);
  return true;
}

/** Stages a batch at a time, since most of the time goes on waiting for the disk. */
async function stageAll(root: string, scratch: string, changes: FileChange[]): Promise<Step[]> {
  const steps: Step[] = [];
  for (let first = 0; first < changes.length; first += BATCH) {
    const batch = changes.slice(first, first + BATCH).map(async (change, at): Promise<Step[]> => {
      const staged = `staged-${first + at}`;
      const differs = await stage(root, path.join(scratch, staged), change).catch((error: unknown) => {
        throw fileFailure(error, 'write', change.file);
      });
      return differs ? [{ file: change.file, staged: change.content === null ? null : staged }] : [];
    });
    // None may still be writing when a failure is cleared up.
    for (const result of await Promise.allSettled(batch)) {
      if (result.status === 'rejected') throw result.reason;
      steps.push(...result.value);
    }
  }
  return steps;
}

/** Writes all of the changes or none, and returns the files that differ. The caller holds the write lock. */
export async function commit(root: string, scratch: string, changes: FileChange[]): Promise<string[]> {
  let steps: Step[] = [];
  try {
    steps = await stageAll(root, scratch, changes);
    if (steps.length > 1) {
      const unfinished = path.join(scratch, `staged-${changes.length}`);
      await writeDurably(unfinished, JSON.stringify(steps));
      await rename(unfinished, path.join(scratch, JOURNAL));
    }
  } catch (error) {
    await recover(root, scratch);
    throw fileFailure(error, 'write', steps[0]?.file ?? '');
  }
  await apply(root, scratch, steps);
  await rm(path.join(scratch, JOURNAL), { force: true });
  return steps.map(({ file }) => file);
}

import { createHash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { mkdir, rename } from 'node:fs/promises';
import path from 'node:path';
import { z } from 'zod';
import { confine } from './confine';
import { errorCode } from './file-failure';
import { patiently } from './patiently';

export const JOURNAL = 'journal.json';

/** `before` and `after` are digests, or null for no file. */
const stepSchema = z.object({
  file: z.string(),
  /** In the save's folder: the new content until the step is taken, or a deleted file once it is. */
  staged: z.string().regex(/^staged-\d+$/),
  before: z.string().nullable(),
  after: z.string().nullable(),
});
export type Step = z.infer<typeof stepSchema>;

/** Release 0.1.0 recorded no digests. Having seen nothing, its steps may only make files that are missing. */
const oldStepSchema = z
  .strictObject({ file: z.string(), staged: stepSchema.shape.staged.nullable() })
  .transform(({ file, staged }): Step => ({
    file,
    staged: staged ?? 'none',
    before: null,
    after: staged && 'unknown',
  }));

export function hasJournal(folder: string): boolean {
  return existsSync(path.join(folder, JOURNAL));
}

/** Nothing if it is damaged. */
export function readJournal(folder: string): Step[] | undefined {
  const text = readFileSync(path.join(folder, JOURNAL), 'utf8');
  try {
    return z.array(stepSchema.or(oldStepSchema)).parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

export function contentAt(file: string): Buffer | null {
  try {
    return readFileSync(file);
  } catch (error) {
    if (errorCode(error) === 'ENOENT') return null;
    throw error;
  }
}

export function digestOf(content: string | Uint8Array | null): string | null {
  return content === null ? null : createHash('sha256').update(content).digest('hex');
}

/**
 * Takes a step, unless its file holds something that the save has not seen. Even a deletion is a rename through the
 * save's folder, so a writer whose folder was taken from it can change nothing more.
 */
export function takeStep(
  root: string,
  folder: string,
  { file, staged, before, after }: Step,
): Promise<boolean> {
  return patiently(async () => {
    const target = confine(root, file);
    const now = digestOf(contentAt(target));
    if (now !== before || now === after) return now === after;
    if (after === null) await rename(target, path.join(folder, staged));
    else {
      if (now === null) await mkdir(path.dirname(target), { recursive: true });
      await rename(path.join(folder, staged), target);
    }
    return true;
  });
}

import { existsSync } from 'node:fs';
import { access, constants, mkdir, open, rm, stat } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { decodeText } from '../../shared/text/decode-text';
import { confine } from './confine';
import { fileFailure } from './file-failure';
import { contentAt, digestOf, JOURNAL, takeStep, type Step } from './journal';
import { patiently, renamePatiently } from './patiently';

export interface FileChange {
  file: string;
  /** Null deletes the file. */
  content: string | Uint8Array | null;
  /** What the file held when it was read, or null if it must not exist. Left out, anything is overwritten. */
  expected?: string | Uint8Array | null;
}

/** A step, with the content that would take it back. */
interface Staged {
  step: Step;
  old: Buffer | null;
}

const BATCH = 32;

/** Writes a new file. A failure leaves none. */
export async function writeDurably(file: string, content: string | Uint8Array, mode?: number): Promise<void> {
  const handle = await open(file, 'w', mode);
  try {
    await handle.writeFile(content);
    await handle.sync();
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  } finally {
    await handle.close();
  }
}

function isAsExpected(bytes: Buffer | null, expected: FileChange['expected']): boolean {
  if (expected === undefined) return true;
  if (bytes === null || expected === null) return bytes === expected;
  return bytes.equals(Buffer.from(expected)) || decodeText(bytes).text === expected;
}

function changedMeanwhile(file: string): Failure {
  const message = 'This file changed on disk meanwhile, so nothing was saved. Try again.';
  return new Failure('changed-meanwhile', message, { file });
}

/** One save, staged in a folder of its own. */
class Save {
  private stagedFiles = 0;

  constructor(
    private readonly root: string,
    private readonly folder: string,
  ) {}

  async run(changes: FileChange[]): Promise<string[]> {
    const staged = await this.stageAll(changes);
    // One rename is whole by itself.
    if (staged.length > 1) await this.record(staged);
    for (const [at, { step }] of staged.entries()) {
      try {
        if (!(await takeStep(this.root, this.folder, step))) throw changedMeanwhile(step.file);
      } catch (error) {
        const failure = fileFailure(error, 'write', step.file);
        if (existsSync(this.folder)) throw await this.takeBack(staged.slice(0, at), failure);
        // Whoever took the folder has finished the save from its journal, if it could.
        if (!staged.every(({ step }) => this.holds(step))) throw this.takenOver(staged);
        break;
      }
    }
    // Every file is in place, so a journal that stays behind only has to be cleared away.
    await this.forget().catch(() => undefined);
    return staged.map(({ step }) => step.file);
  }

  private holds({ file, after }: Step): boolean {
    return digestOf(contentAt(confine(this.root, file))) === after;
  }

  private takenOver(staged: Staged[]): Failure {
    const saved = staged.filter(({ step }) => this.holds(step)).length;
    const cause = 'Another program took over or removed this save before it was done';
    return saved === 0
      ? new Failure('busy', `${cause}, so nothing was saved. Try again.`)
      : new Failure(
          'unfinished',
          `${cause}. Only ${saved} of its ${staged.length} files hold what it wrote.`,
        );
  }

  private nextName(): string {
    return `staged-${this.stagedFiles++}`;
  }

  private async stage({ file, content, expected }: FileChange): Promise<Staged[]> {
    const target = confine(this.root, file);
    const old = await patiently(async () => contentAt(target));
    const step = { file, staged: this.nextName(), before: digestOf(old), after: digestOf(content) };
    if (step.before === step.after) return [];
    if (!isAsExpected(old, expected)) throw changedMeanwhile(file);
    await mkdir(path.dirname(target), { recursive: true });
    // A folder that refuses the rename must be found now, while nothing has changed.
    await access(path.dirname(target), constants.W_OK);
    const mode = old ? (await stat(target)).mode : undefined;
    if (content !== null) await writeDurably(path.join(this.folder, step.staged), content, mode);
    return [{ step, old }];
  }

  private failure(error: unknown, file: string): Failure {
    return existsSync(this.folder) ? fileFailure(error, 'write', file) : this.takenOver([]);
  }

  /** Stages a batch at a time, since most of the time goes on waiting for the disk. */
  private async stageAll(changes: FileChange[]): Promise<Staged[]> {
    const staged: Staged[] = [];
    for (let first = 0; first < changes.length; first += BATCH) {
      const batch = changes.slice(first, first + BATCH).map((change) =>
        this.stage(change).catch((error: unknown) => {
          throw this.failure(error, change.file);
        }),
      );
      // None may still be writing when a failure is cleared up.
      for (const result of await Promise.allSettled(batch)) {
        if (result.status === 'rejected') throw result.reason;
        staged.push(...result.value);
      }
    }
    return staged;
  }

  /** From here on, a crash leads to these steps being taken by the next writer. */
  private async record(staged: Staged[]): Promise<void> {
    const draft = path.join(this.folder, this.nextName());
    try {
      await writeDurably(draft, JSON.stringify(staged.map(({ step }) => step)));
      await renamePatiently(draft, path.join(this.folder, JOURNAL));
    } catch (error) {
      throw this.failure(error, staged[0]?.step.file ?? '');
    }
  }

  private forget(): Promise<void> {
    return patiently(() => rm(path.join(this.folder, JOURNAL), { force: true }));
  }

  /** Undoes the steps taken, by a journal that replaces the first. Returns what to tell the user. */
  private async takeBack(taken: Staged[], cause: Failure): Promise<Failure> {
    try {
      const untouched = taken.filter(({ step }) => this.holds(step));
      const back = await this.stageAll(untouched.map(({ step, old }) => ({ file: step.file, content: old })));
      if (back.length > 0) await this.record(back);
      for (const { step } of back) await takeStep(this.root, this.folder, step);
      await this.forget();
      return cause;
    } catch {
      const saved = taken.filter(({ step }) => this.holds(step)).length;
      const why = cause.code === 'changed-meanwhile' ? 'This file changed on disk meanwhile.' : cause.message;
      const message = `${why} The save stopped with ${saved} of its files written. It is settled as soon as files can be written again.`;
      return new Failure('unfinished', message, cause.place);
    }
  }
}

/** Writes all of the changes or none, and returns the files that differ. `folder` comes with the write lock. */
export function commit(root: string, folder: string, changes: FileChange[]): Promise<string[]> {
  const lastForEachFile = new Map(changes.map((change) => [change.file, change]));
  return new Save(root, folder).run([...lastForEachFile.values()]);
}

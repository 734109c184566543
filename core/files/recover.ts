import { existsSync } from 'node:fs';
import { copyFile, mkdir, rm } from 'node:fs/promises';
import path from 'node:path';
import { plural } from '../../shared/text/plural';
import { confine, relativePath } from './confine';
import { fileFailure } from './file-failure';
import { contentAt, digestOf, hasJournal, JOURNAL, readJournal, takeStep, type Step } from './journal';
import { patiently, renamePatiently } from './patiently';
import { removeSaveFolder, saveFolders } from './write-lock';

const NAMED = 5;

/** What became of a save that was cut short, in words for its user. */
export interface Recovery {
  title: string;
  body: string;
  /** Whether something is left for the user to look at. */
  failed: boolean;
  written: string[];
}

/** Release 0.1.0 kept its journal in the scratch folder itself. */
export function isInterrupted(scratch: string): boolean {
  return [scratch, ...saveFolders(scratch)].some(hasJournal);
}

function named(steps: Step[]): string {
  const more = steps.length > NAMED ? ` and ${steps.length - NAMED} more` : '';
  return `${steps
    .slice(0, NAMED)
    .map(({ file }) => file)
    .join(', ')}${more}`;
}

/** Undefined for what is no file of the workspace, which no step may touch. */
function digestNow(root: string, { file }: Step): Promise<string | null | undefined> {
  return patiently(async () => digestOf(contentAt(confine(root, file)))).catch(() => undefined);
}

/** Keeps the content that was not put in place, under its file's path. Returns a sentence that says where. */
async function setAside(root: string, scratch: string, folder: string, left: Step[]): Promise<string> {
  const kept = path.join(scratch, `unsaved-${new Date().toISOString().replace(/\D/g, '')}`);
  const written = left.filter(({ after, staged }) => after !== null && existsSync(path.join(folder, staged)));
  for (const { file, staged } of written) {
    const copy = path.join(kept, path.posix.join('/', file.replace(/[\\:]/g, '/')));
    await mkdir(path.dirname(copy), { recursive: true });
    await copyFile(path.join(folder, staged), copy);
  }
  return written.length > 0 ? ` What the save would have written is in ${relativePath(root, kept)}.` : '';
}

/** `undone` was taken and then put back by somebody, as “git checkout” does. */
type StepState = 'taken' | 'undone' | 'open' | 'out-of-reach';

async function stateOf(root: string, folder: string, step: Step): Promise<StepState> {
  const staged = contentAt(path.join(folder, step.staged));
  const now = await digestNow(root, step);
  const wasTaken = step.after === null ? staged !== null : staged === null;
  if (wasTaken) return now === step.before ? 'undone' : 'taken';
  if (now === undefined) return 'out-of-reach';
  return now === digestOf(staged) ? 'taken' : 'open';
}

async function finish(root: string, scratch: string, folder: string, steps: Step[]): Promise<Recovery> {
  const all: Record<StepState, Step[]> = { taken: [], undone: [], open: [], 'out-of-reach': [] };
  for (const step of steps) all[await stateOf(root, folder, step)].push(step);
  const { taken, undone, open, 'out-of-reach': left } = all;
  if (undone.length > 0) {
    const stay = taken.length > 0 ? `Still saved: ${named(taken)}.` : 'None of it is saved.';
    const kept = await setAside(root, scratch, folder, [...open, ...left]);
    const body = `It was undone in ${named(undone)}, so nothing more was written. ${stay}${kept}`;
    return { title: 'An interrupted save was dropped', body, failed: true, written: [] };
  }

  const written: string[] = [];
  for (const step of open) {
    const isTaken = await takeStep(root, folder, step).catch((error: unknown) => {
      throw fileFailure(error, 'write', step.file);
    });
    if (isTaken) written.push(step.file);
    else left.push(step);
  }
  const saved = `It wrote ${steps.length - left.length} of ${plural(steps.length, 'file')}.`;
  if (left.length === 0)
    return { title: 'An interrupted save was finished', body: saved, failed: false, written };
  const kept = await setAside(root, scratch, folder, left);
  const body = `${saved} Left alone, since later work could be lost: ${named(left)}.${kept}`;
  return { title: 'An interrupted save is incomplete', body, failed: true, written };
}

async function setJournalAside(root: string, scratch: string, folder: string): Promise<Recovery> {
  const kept = path.join(scratch, `damaged-${Date.now()}`);
  await renamePatiently(folder === scratch ? path.join(folder, JOURNAL) : folder, kept);
  const body = `Its journal is damaged, and is now in ${relativePath(root, kept)}. Some of its files may be saved and others not.`;
  return { title: 'An interrupted save could not be finished', body, failed: true, written: [] };
}

/** Finishes the saves that were cut short after their journal was on disk, and discards the others. */
export async function recover(
  root: string,
  scratch: string,
  abandoned: string[],
  tell: (recovery: Recovery) => void,
): Promise<void> {
  for (const folder of [scratch, ...abandoned]) {
    if (hasJournal(folder)) {
      const steps = readJournal(folder);
      tell(await (steps ? finish(root, scratch, folder, steps) : setJournalAside(root, scratch, folder)));
      for (const name of [JOURNAL, ...(steps ?? []).map(({ staged }) => staged)])
        await patiently(() => rm(path.join(folder, name), { force: true }));
    }
    // Files without a journal in the scratch folder itself may be those of a paused 0.1.0, which would not miss them.
    if (folder !== scratch) await removeSaveFolder(folder);
  }
}

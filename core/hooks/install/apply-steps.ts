import { mkdir, rm, rmdir, stat } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import { fileFailure } from '../../files/file-failure';
import { renamePatiently } from '../../files/patiently';
import { writeAtomically } from '../../files/replace-file';
import { git } from '../../git/git';
import { readIfAny, shownPath, type HookTarget, type Step } from './target';

async function removeEmptyFolders(target: HookTarget, file: string): Promise<void> {
  if (file.startsWith(target.git?.commonFolder + path.sep)) return;
  try {
    for (let folder = path.dirname(file); folder !== target.top; folder = path.dirname(folder))
      await rmdir(folder);
  } catch {
    // The first folder that holds something stays, with all above it.
  }
}

/** Returns the step that takes this one back. */
async function apply(target: HookTarget, step: Step): Promise<Step> {
  const { file } = step;
  if ('to' in step) {
    await renamePatiently(file, step.to);
    return { file: step.to, to: file };
  }
  if ('settings' in step) {
    for (const [key, value] of Object.entries(step.settings))
      await git(target.top, [
        'config',
        '--local',
        ...(value === null ? ['--unset-all', key] : ['--replace-all', key, value]),
      ]);
    return { file, settings: step.were, were: step.settings };
  }
  if (readIfAny(target, file) !== step.before) {
    const message = 'This file changed on disk meanwhile, so nothing was saved. Try again.';
    throw new Failure('changed-meanwhile', message, { file: shownPath(target, file) });
  }
  const mode = step.before === null ? 0o644 : (await stat(file)).mode;
  if (step.after === null) {
    await rm(file);
    await removeEmptyFolders(target, file);
  } else {
    await mkdir(path.dirname(file), { recursive: true });
    writeAtomically(file, step.after, step.executable ? mode | 0o111 : mode);
  }
  return { file, before: step.after, after: step.before, executable: (mode & 0o100) !== 0 };
}

/** Takes every step or, as far as the disk allows, none. Hooks lie outside the workspace, so its writer cannot serve. */
export async function applySteps(target: HookTarget, steps: Step[]): Promise<void> {
  const back: Step[] = [];
  for (const step of steps) {
    try {
      back.unshift(await apply(target, step));
    } catch (error) {
      for (const reverse of back) await apply(target, reverse).catch(() => undefined);
      throw fileFailure(error, 'write', shownPath(target, step.file));
    }
  }
}

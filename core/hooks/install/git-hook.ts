import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import { relativePath } from '../../files/confine';
import { hasBlock, withBlock, withoutBlock } from '../../files/marked-block';
import { shellWord } from '../shell-word';
import { hookManagers, verifyCommand } from './hook-managers';
import {
  readIfAny,
  rewrite,
  shownPath,
  type LayerSetUp,
  type Plan,
  type HookTarget,
  type Step,
} from './target';

const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!.*[/ ](ba|da|k|z)?sh\b.*\n?/;
const EARLIER = 'pre-commit.before-amigos';
/** The names that pre-commit and lefthook give to a hook that they find in their place. */
const DISPLACED = ['pre-commit.legacy', 'pre-commit.old'];

const chain = (target: HookTarget): string =>
  `${SHEBANG}${target.template('hooks/chain.sh', { earlier: EARLIER })}`;

/** The gate goes first, since the rest of a hook may end in `exec` or `exit`. */
function withGate(target: HookTarget, script: string): string {
  const rest = withoutBlock(script, target.name);
  const body = target.template('hooks/pre-commit.sh', { script: shellWord(target.script) });
  return withBlock(rest, target.name, body, SHELL_SHEBANG.exec(rest)?.[0].length ?? 0);
}

function isInside(folder: string, file: string): boolean {
  const relative = relativePath(folder, file);
  return relative.split('/')[0] !== '..' && !path.isAbsolute(relative);
}

/** Husky 9 points git at a folder that it rewrites, and runs the scripts in the folder above. */
function huskyOf(target: HookTarget, hooks: string): { file: string; active: boolean } | undefined {
  if (path.basename(hooks) === '_' && isInside(target.top, hooks))
    return { file: shownPath(target, path.join(hooks, '../pre-commit')), active: true };
  const dormant = existsSync(path.join(target.top, '.husky')) && path.basename(hooks) !== '.husky';
  return dormant ? { file: '.husky/pre-commit', active: false } : undefined;
}

function installInGit(target: HookTarget, hooks: string): Step[] {
  const file = path.join(hooks, 'pre-commit');
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return [{ file, before: null, after: withGate(target, SHEBANG), executable: true }];

  const before = stats.isFile() ? (readIfAny(target, file) ?? '') : '';
  const runs = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  const editable = SHELL_SHEBANG.test(before) && readFileSync(file).equals(Buffer.from(before));
  if (editable && (runs || hasBlock(before, target.name))) {
    const after = withGate(target, before);
    return after === before && runs ? [] : [{ file, before, after, executable: true }];
  }
  // A link, a hook in another language or one that is switched off stays as it is, under another name.
  const to = path.join(hooks, EARLIER);
  if (lstatSync(to, { throwIfNoEntry: false }))
    throw new Failure('in-the-way', 'An earlier hook was set aside here. Move or delete it, and try again.', {
      file: shownPath(target, to),
    });
  return [
    { file, to },
    { file, before: null, after: withGate(target, chain(target)), executable: true },
  ];
}

function removeFromGit(target: HookTarget, hooks: string, name: string): Step[] {
  const file = path.join(hooks, name);
  const before = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readIfAny(target, file) : null;
  if (before === null || !hasBlock(before, target.name)) return [];
  const after = withoutBlock(before, target.name);
  if (after !== SHEBANG && after !== chain(target)) return [{ file, before, after }];
  const earlier = path.join(hooks, EARLIER);
  const putBack = after !== SHEBANG && lstatSync(earlier, { throwIfNoEntry: false });
  return [{ file, before, after: null }, ...(putBack ? [{ file: earlier, to: file }] : [])];
}

/** A hooks folder that other repositories share is not ours to change. */
function isOwn(target: HookTarget, { hooks, commonFolder }: NonNullable<HookTarget['git']>): boolean {
  return isInside(target.top, hooks) || isInside(commonFolder, hooks);
}

function install(target: HookTarget): Plan {
  if (!target.git) return { steps: [] };
  const { hooks } = target.git;
  const steps: Step[] = [];
  const notices: string[] = [];
  const husky = huskyOf(target, hooks);
  if (husky) steps.push(...rewrite(target, husky.file, (text) => withGate(target, text ?? '')));
  let covered = husky?.active ?? false;

  const current = readIfAny(target, path.join(hooks, 'pre-commit')) ?? '';
  for (const manager of hookManagers(target)) {
    const add = (text: string | null): string | null => {
      const added = manager.add(manager.remove(text ?? '') ?? '');
      if (added === undefined)
        notices.push(
          `${manager.file} is written in a style that leaves no line for the gate. Add this command to it: ${verifyCommand(target)}`,
        );
      else covered ||= manager.sign.test(current);
      return added ?? text;
    };
    steps.push(...rewrite(target, manager.file, add));
  }
  if (covered) return { steps, notices };
  if (isOwn(target, target.git)) steps.push(...installInGit(target, hooks));
  else
    notices.push(
      `core.hooksPath points outside this repository, to ${hooks}, which is left alone. Have its pre-commit hook run: ${verifyCommand(target)}`,
    );
  return { steps, notices };
}

function remove(target: HookTarget): Step[] {
  if (!target.git) return [];
  const { hooks, commonFolder } = target.git;
  const husky = huskyOf(target, hooks);
  // Husky may have taken over since the hook was written to git's own folder.
  const folders = new Set([path.join(commonFolder, 'hooks'), ...(isOwn(target, target.git) ? [hooks] : [])]);
  return [
    ...(husky
      ? rewrite(target, husky.file, (text) => text && (withoutBlock(text, target.name) || null))
      : []),
    ...hookManagers(target).flatMap((manager) =>
      rewrite(target, manager.file, (text) => text && manager.remove(text)),
    ),
    ...[...folders].flatMap((folder) =>
      ['pre-commit', ...DISPLACED].flatMap((name) => removeFromGit(target, folder, name)),
    ),
  ];
}

export const gitHook: LayerSetUp = {
  install,
  remove,
  // Git runs no hook of this repository while it looks for them elsewhere.
  isInstalled: (target) => target.git !== undefined && isOwn(target, target.git),
};

import { existsSync, lstatSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import { relativePath } from '../../files/confine';
import { hasBlock, withBlock, withoutBlock } from '../marked-block';
import { shellWord } from '../shell-word';
import { hookManagers, verifyCommand } from './hook-managers';
import { readIfAny, rewrite, shownPath, type LayerSetUp, type Plan, type Site, type Step } from './site';

const SHEBANG = '#!/bin/sh\n';
const SHELL_SHEBANG = /^#!.*[/ ](ba|da|k|z)?sh\b.*\n?/;
const EARLIER = 'pre-commit.before-amigos';
/** The names that pre-commit and lefthook give to a hook that they find in their place. */
const DISPLACED = ['pre-commit.legacy', 'pre-commit.old'];

const chain = (site: Site): string => `${SHEBANG}${site.template('hooks/chain.sh', { earlier: EARLIER })}`;

/** The gate goes first, since the rest of a hook may end in `exec` or `exit`. */
function withGate(site: Site, script: string): string {
  const rest = withoutBlock(script, site.name);
  const body = site.template('hooks/pre-commit.sh', { script: shellWord(site.script) });
  return withBlock(rest, site.name, body, SHELL_SHEBANG.exec(rest)?.[0].length ?? 0);
}

function isInside(folder: string, file: string): boolean {
  const relative = relativePath(folder, file);
  return relative.split('/')[0] !== '..' && !path.isAbsolute(relative);
}

/** Husky 9 points git at a folder that it rewrites, and runs the scripts in the folder above. */
function huskyOf(site: Site, hooks: string): { file: string; active: boolean } | undefined {
  if (path.basename(hooks) === '_' && isInside(site.top, hooks))
    return { file: shownPath(site, path.join(hooks, '../pre-commit')), active: true };
  const dormant = existsSync(path.join(site.top, '.husky')) && path.basename(hooks) !== '.husky';
  return dormant ? { file: '.husky/pre-commit', active: false } : undefined;
}

function installInGit(site: Site, hooks: string): Step[] {
  const file = path.join(hooks, 'pre-commit');
  const stats = lstatSync(file, { throwIfNoEntry: false });
  if (!stats) return [{ file, before: null, after: withGate(site, SHEBANG), executable: true }];

  const before = stats.isFile() ? (readIfAny(site, file) ?? '') : '';
  const runs = process.platform === 'win32' || (stats.mode & 0o100) !== 0;
  const editable = SHELL_SHEBANG.test(before) && readFileSync(file).equals(Buffer.from(before));
  if (editable && (runs || hasBlock(before, site.name))) {
    const after = withGate(site, before);
    return after === before && runs ? [] : [{ file, before, after, executable: true }];
  }
  // A link, a hook in another language or one that is switched off stays as it is, under another name.
  const to = path.join(hooks, EARLIER);
  if (lstatSync(to, { throwIfNoEntry: false }))
    throw new Failure('in-the-way', 'An earlier hook was set aside here. Move or delete it, and try again.', {
      file: shownPath(site, to),
    });
  return [
    { file, to },
    { file, before: null, after: withGate(site, chain(site)), executable: true },
  ];
}

function removeFromGit(site: Site, hooks: string, name: string): Step[] {
  const file = path.join(hooks, name);
  const before = lstatSync(file, { throwIfNoEntry: false })?.isFile() ? readIfAny(site, file) : null;
  if (before === null || !hasBlock(before, site.name)) return [];
  const after = withoutBlock(before, site.name);
  if (after !== SHEBANG && after !== chain(site)) return [{ file, before, after }];
  const earlier = path.join(hooks, EARLIER);
  const putBack = after !== SHEBANG && lstatSync(earlier, { throwIfNoEntry: false });
  return [{ file, before, after: null }, ...(putBack ? [{ file: earlier, to: file }] : [])];
}

/** A hooks folder that other repositories share is not ours to change. */
function isOwn(site: Site, { hooks, commonFolder }: NonNullable<Site['git']>): boolean {
  return isInside(site.top, hooks) || isInside(commonFolder, hooks);
}

function install(site: Site): Plan {
  if (!site.git) return { steps: [] };
  const { hooks } = site.git;
  const steps: Step[] = [];
  const notices: string[] = [];
  const husky = huskyOf(site, hooks);
  if (husky) steps.push(...rewrite(site, husky.file, (text) => withGate(site, text ?? '')));
  let covered = husky?.active ?? false;

  const current = readIfAny(site, path.join(hooks, 'pre-commit')) ?? '';
  for (const manager of hookManagers(site)) {
    const add = (text: string | null): string | null => {
      const added = manager.add(manager.remove(text ?? '') ?? '');
      if (added === undefined)
        notices.push(
          `${manager.file} is written in a style that leaves no line for the gate. Add this command to it: ${verifyCommand(site)}`,
        );
      else covered ||= manager.sign.test(current);
      return added ?? text;
    };
    steps.push(...rewrite(site, manager.file, add));
  }
  if (covered) return { steps, notices };
  if (isOwn(site, site.git)) steps.push(...installInGit(site, hooks));
  else
    notices.push(
      `core.hooksPath points outside this repository, to ${hooks}, which is left alone. Have its pre-commit hook run: ${verifyCommand(site)}`,
    );
  return { steps, notices };
}

function remove(site: Site): Step[] {
  if (!site.git) return [];
  const { hooks, commonFolder } = site.git;
  const husky = huskyOf(site, hooks);
  // Husky may have taken over since the hook was written to git's own folder.
  const folders = new Set([path.join(commonFolder, 'hooks'), ...(isOwn(site, site.git) ? [hooks] : [])]);
  return [
    ...(husky ? rewrite(site, husky.file, (text) => text && (withoutBlock(text, site.name) || null)) : []),
    ...hookManagers(site).flatMap((manager) =>
      rewrite(site, manager.file, (text) => text && manager.remove(text)),
    ),
    ...[...folders].flatMap((folder) =>
      ['pre-commit', ...DISPLACED].flatMap((name) => removeFromGit(site, folder, name)),
    ),
  ];
}

export const gitHook: LayerSetUp = {
  install,
  remove,
  // Git runs no hook of this repository while it looks for them elsewhere.
  isInstalled: (site) => site.git !== undefined && isOwn(site, site.git),
};

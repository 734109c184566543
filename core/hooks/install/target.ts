import { readFileSync, realpathSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../../shared/contract/failure';
import { GATE_SCRIPT } from '../../../shared/hooks/set-up';
import { confine } from '../../files/confine';
import { errorCode, fileFailure } from '../../files/file-failure';
import { runGit } from '../../git/git';
import type { Session } from '../../session/session';
import { productTemplate } from '../../session/templates';

/** Values in this clone's git configuration. Null stands for none. */
export type Settings = Record<string, string | null>;

/** The repository in which a workspace's hooks go. */
export interface HookTarget {
  /** The top of the work tree, or the workspace's root outside git. */
  top: string;
  git?: { hooks: string; commonFolder: string; remotes: string; settings: Settings };
  /** The workspace's root, from `top`. */
  folder: string;
  /** The specs folder, from the workspace's root. */
  specs: string;
  /** This program's command line, where Node can run it. */
  program?: string;
  /** The gate script, from `top`. */
  script: string;
  /** Names this workspace's blocks and jobs, so that a repository can hold several. */
  name: string;
  template(name: string, values: Record<string, string>): string;
}

/** Paths are absolute. Null stands for no file. */
export type Step =
  | { file: string; before: string | null; after: string | null; executable?: boolean }
  | { file: string; to: string }
  | { file: string; settings: Settings; were: Settings };

export interface Plan {
  steps: Step[];
  notices?: string[];
}

export interface LayerSetUp {
  install(target: HookTarget): Plan;
  /** No steps means that the layer is not installed. */
  remove(target: HookTarget): Step[];
  /** For a layer of which a clone can have a part that does nothing by itself. */
  isInstalled?(target: HookTarget): boolean;
}

async function askGit(root: string, args: string[]): Promise<string | undefined> {
  try {
    const { status, stdout } = await runGit(root, args);
    return status === 0 ? stdout.toString().replace(/\n$/, '') : undefined;
  } catch (error) {
    if (error instanceof Failure && error.code === 'no-git') return undefined;
    throw error;
  }
}

async function localSettings(top: string): Promise<Settings> {
  const entries = (await askGit(top, ['config', '--local', '--list', '-z']))?.split('\0') ?? [];
  return Object.fromEntries(entries.map((entry) => entry.split(/\n(.*)/s, 2)));
}

/** Fills each `{{name}}`. A value of several lines keeps the indentation of its place. */
function fill(template: string, values: Record<string, string>): string {
  return template.replace(/(^ +)?\{\{(\w+)\}\}/gm, (_match, indent: string | undefined, key: string) =>
    (values[key] ?? '').trimEnd().replace(/^(?=.)/gm, indent ?? ''),
  );
}

/** The part of a site that changes when its workspace moves. */
export function placeNames(
  folder: string,
  specs: string,
): Pick<HookTarget, 'folder' | 'specs' | 'script' | 'name'> {
  const slug = folder.replace(/\W/gu, (sign) =>
    '/-'.includes(sign) ? '-' : `_${sign.codePointAt(0)?.toString(16)}`,
  );
  return {
    folder,
    specs,
    script: path.posix.join(folder, specs, GATE_SCRIPT),
    name: folder === '.' ? 'amigos' : `amigos-${slug}`,
  };
}

export async function hookTargetOf(session: Session): Promise<HookTarget> {
  const { root, specs } = session.workspace;
  const { kind, productFolder } = session.host;
  const found = await askGit(root, ['rev-parse', '--show-toplevel']);
  const top = found ? realpathSync.native(found) : root;
  const gitPath = async (...args: string[]): Promise<string> =>
    path.resolve(top, (await askGit(top, ['rev-parse', ...args])) ?? '');
  const git = found
    ? {
        hooks: await gitPath('--git-path', 'hooks'),
        commonFolder: await gitPath('--git-common-dir'),
        remotes: (await askGit(top, ['remote', '-v'])) ?? '',
        settings: await localSettings(top),
      }
    : undefined;
  const folder = path.relative(top, root).replaceAll(path.sep, '/') || '.';
  return {
    top,
    git,
    ...placeNames(folder, specs),
    // The desktop app's files are in an archive that only it can read.
    program: kind === 'desktop' ? undefined : path.join(productFolder, 'dist/cli/amigos.js'),
    template: (name, values) => fill(productTemplate(session, name).replaceAll('\r\n', '\n'), values),
  };
}

export function shownPath({ top }: HookTarget, file: string): string {
  return path.relative(top, file).replaceAll(path.sep, '/');
}

/** Null when there is no such file. */
export function readIfAny(target: HookTarget, file: string): string | null {
  try {
    return readFileSync(file, 'utf8');
  } catch (error) {
    if (errorCode(error) === 'ENOENT' || errorCode(error) === 'ENOTDIR') return null;
    throw fileFailure(error, 'read', shownPath(target, file));
  }
}

/** The step, if any, that passes a file of the work tree through `change`. */
export function rewrite(
  target: HookTarget,
  name: string,
  change: (text: string | null) => string | null,
): Step[] {
  const file = confine(target.top, name);
  const before = readIfAny(target, file);
  const after = change(before);
  if (after === before) return [];
  if (before !== null && !readFileSync(file).equals(Buffer.from(before)))
    throw new Failure('invalid-file', 'This file is not in UTF-8. Save it so and try again.', { file: name });
  return [{ file, before, after }];
}

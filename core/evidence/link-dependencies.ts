import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, realpath, stat, symlink } from 'node:fs/promises';
import path from 'node:path';
import { confine } from '../files/confine';
import type { CodeTree } from './code-tree';

// Tools write their caches here, which a link would let into the user's folder.
const CACHES = new Set(['.cache', '.vite', '.vite-temp', '.tmp', '.package-lock.json']);

export function isInside(folder: string, file: string): boolean {
  return (file + path.sep).startsWith(folder + path.sep);
}

async function link(target: string, at: string): Promise<void> {
  if ((await stat(target)).isDirectory()) await symlink(target, at, 'junction');
  else await copyFile(target, at);
}

/** Package by package, so that a monorepo's link to one of its own packages leads to the copy's version of it. */
async function linkPackages(from: string, to: string, top: string, copy: string): Promise<void> {
  await mkdir(to, { recursive: true });
  for (const name of await readdir(from)) {
    const target = await realpath(path.join(from, name)).catch(() => undefined);
    if (!target || CACHES.has(name)) continue;
    const own = isInside(top, target) && !path.relative(top, target).split(path.sep).includes('node_modules');
    if (name.startsWith('@')) await linkPackages(target, path.join(to, name), top, copy);
    else if (own) await symlink(path.join(copy, path.relative(top, target)), path.join(to, name), 'junction');
    else await link(target, path.join(to, name));
  }
}

function foldersAbove(start: string): string[] {
  const parent = path.dirname(start);
  return parent === start ? [] : [parent, ...foldersAbove(parent)];
}

/** Lends a copy the installed dependencies that git does not hold, wherever in the tree they are. */
export async function linkDependencies(
  { top, blobs }: CodeTree,
  copy: string,
  names: string[],
): Promise<void> {
  const parents = new Set([...blobs.keys()].map((file) => path.dirname(path.join(top, file))));
  const folders = new Set([...parents].flatMap((folder) => [folder, ...foldersAbove(folder)]));
  for (const folder of [...folders].filter((candidate) => isInside(top, candidate))) {
    for (const name of names) {
      const from = path.join(folder, name);
      const to = path.join(copy, path.relative(top, from));
      if (!existsSync(from) || existsSync(to) || !existsSync(path.dirname(to))) continue;
      if (name === 'node_modules') await linkPackages(from, confine(copy, to), top, copy);
      else await link(from, confine(copy, to));
    }
  }
  // Node also looks for packages in the folders above.
  const above = foldersAbove(top)
    .map((folder) => path.join(folder, 'node_modules'))
    .find((folder) => existsSync(folder));
  if (above && names.includes('node_modules'))
    await link(above, path.join(path.dirname(copy), 'node_modules'));
}

import { readdirSync, readFileSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { errorCode, fileFailure } from '../files/file-failure';

/** A workspace's files as they are on disk, in the index or in a commit. No link is listed. */
export interface Tree {
  read(file: string): Buffer | null;
  /** The sorted names of a folder's files and folders. */
  list(folder: string): { files: string[]; folders: string[] };
  /** Says that these will be read, for a tree that is quicker at reading many at once. */
  expect?(files: string[]): void;
}

export function joinPath(folder: string, name: string): string {
  return folder === '.' ? name : `${folder}/${name}`;
}

function isAbsent(error: unknown): boolean {
  return ['ENOENT', 'ENOTDIR', 'EISDIR'].includes(errorCode(error) ?? '');
}

function names(entries: Dirent[]): string[] {
  return entries.map(({ name }) => name).sort();
}

export function diskTree(root: string): Tree {
  return {
    read(file) {
      try {
        return readFileSync(`${root}${path.sep}${file}`);
      } catch (error) {
        if (isAbsent(error)) return null;
        throw fileFailure(error, 'read', file);
      }
    },
    list(folder) {
      let entries: Dirent[] = [];
      try {
        entries = readdirSync(`${root}${path.sep}${folder}`, { withFileTypes: true });
      } catch (error) {
        if (!isAbsent(error)) throw fileFailure(error, 'read', folder);
      }
      return {
        files: names(entries.filter((entry) => entry.isFile())),
        folders: names(entries.filter((entry) => entry.isDirectory())),
      };
    },
  };
}

/** A disk's tree as a commit of it would be: with nothing behind a link. It is for one look, since it remembers. */
export function withoutLinks(tree: Tree): Tree {
  const listings = new Map<string, { listing: ReturnType<Tree['list']>; names: Set<string> }>();
  const isListed = (file: string): boolean =>
    file === '.' || look(path.posix.dirname(file)).names.has(path.posix.basename(file));
  const look = (folder: string): { listing: ReturnType<Tree['list']>; names: Set<string> } => {
    let known = listings.get(folder);
    if (known) return known;
    const listing = isListed(folder) ? tree.list(folder) : { files: [], folders: [] };
    listings.set(folder, (known = { listing, names: new Set([...listing.files, ...listing.folders]) }));
    return known;
  };
  return {
    list: (folder) => look(folder).listing,
    read: (file) => (isListed(file) ? tree.read(file) : null),
  };
}

export function subtree(tree: Tree, root: string): Tree {
  if (root === '.') return tree;
  const whole = (file: string): string => path.posix.join(root, file);
  return {
    read: (file) => tree.read(whole(file)),
    list: (folder) => tree.list(whole(folder)),
    expect: (files) => tree.expect?.(files.map(whole)),
  };
}

export function withoutFile(tree: Tree, file: string): Tree {
  return { ...tree, read: (name) => (name === file ? null : tree.read(name)) };
}

/** Runners do not look in hidden folders or among installed packages. */
export function isSkipped(name: string): boolean {
  return name.startsWith('.') || name === 'node_modules';
}

export function filesUnder(tree: Tree, folder: string, skip = isSkipped): string[] {
  const { files, folders } = tree.list(folder);
  return [
    ...files.filter((name) => !skip(name)).map((name) => joinPath(folder, name)),
    ...folders.flatMap((name) => (skip(name) ? [] : filesUnder(tree, joinPath(folder, name), skip))),
  ];
}

export function featureFilesUnder(tree: Tree, folder: string): string[] {
  return filesUnder(tree, folder).filter((file) => isFeatureName(file));
}

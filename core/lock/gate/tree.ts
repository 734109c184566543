import { readdirSync, readFileSync, type Dirent } from 'node:fs';
import path from 'node:path';
import { errorCode, fileFailure } from '../../files/file-failure';

/** A workspace's files as they are on disk, in the index or in a commit. Links are left out of all three. */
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
  return filesUnder(tree, folder).filter((file) => file.endsWith('.feature'));
}

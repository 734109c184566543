import { existsSync } from 'node:fs';
import path from 'node:path';

export const DEFAULT_SPECS = 'specs';
export const SETTINGS_FILE = 'amigos.json';
/** Stands in the root, and only when the specs folder has another name or place. */
export const POINTER_FILE = '.amigos.json';

export function isWorkspace(folder: string): boolean {
  return (
    existsSync(path.join(folder, POINTER_FILE)) || existsSync(path.join(folder, DEFAULT_SPECS, SETTINGS_FILE))
  );
}

/** The root of the workspace at or above `start`. */
export function findWorkspace(start: string): string | undefined {
  for (let folder = path.resolve(start); ; folder = path.dirname(folder)) {
    if (isWorkspace(folder)) return folder;
    if (folder === path.dirname(folder)) return undefined;
  }
}

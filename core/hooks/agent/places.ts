import { realpathSync } from 'node:fs';
import path from 'node:path';
import { GATE_SCRIPT } from '../../../shared/hooks/set-up';
import { relativePath } from '../../files/confine';
import { approversFolder, locksFolder, readLayout } from '../../gate/layout';
import { diskTree, joinPath, type Tree } from '../../gate/tree';
import { DEFAULT_SPECS, findWorkspace, POINTER_FILE, SETTINGS_FILE } from '../../workspace/locate';
import { sortedJson } from './hook-files';

/** Where a workspace keeps what the hook protects. Paths are relative to `root`. */
export interface Places {
  root: string;
  features: string;
  records: string[];
  settings: string[];
  script: string;
}

function withFile(tree: Tree, file: string, text: string | null): Tree {
  return {
    ...tree,
    read: (name) => (name !== file ? tree.read(name) : text === null ? null : Buffer.from(text)),
  };
}

// Broken settings must not keep an agent from the rest of the repository, nor free the locks.
function foldersOf(tree: Tree): { specs: string; features: string } {
  const pointerOnly = { ...tree, read: (file: string) => (file === POINTER_FILE ? tree.read(file) : null) };
  for (const readable of [tree, pointerOnly]) {
    try {
      return readLayout(readable);
    } catch {
      continue;
    }
  }
  return { specs: DEFAULT_SPECS, features: '.' };
}

function placesOf(root: string): Places {
  const { specs, features } = foldersOf(diskTree(root));
  return {
    root,
    features,
    records: [locksFolder(specs), approversFolder(specs)],
    settings: [joinPath(specs, SETTINGS_FILE), POINTER_FILE],
    script: joinPath(specs, GATE_SCRIPT),
  };
}

/** Every workspace at or above a path, since a new one inside another must not hide its files. */
export function workspacesAround(start: string): Places[] {
  const found = findWorkspace(start);
  if (!found) return [];
  const places = placesOf(realpathSync.native(found));
  return [places, ...(found === path.dirname(found) ? [] : workspacesAround(path.dirname(found)))];
}

/** The path with links followed, and spelt as the disk spells it. */
export function realFile(file: string): string {
  const { root } = path.parse(file);
  return path.resolve(root, relativePath(root, file));
}

/** The settings that an approver signs, were `file` to hold `text`. Undefined if they could not be read. */
export function signedSettings({ root }: Places, file: string, text: string | null): string | undefined {
  try {
    const { specs, stated } = readLayout(withFile(diskTree(root), file, text));
    return sortedJson({ specs, stated });
  } catch {
    return undefined;
  }
}

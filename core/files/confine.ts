import { realpathSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';

function realPath(file: string): string {
  try {
    return realpathSync.native(file);
  } catch {
    const parent = path.dirname(file);
    return parent === file ? file : path.join(realPath(parent), path.basename(file));
  }
}

/** The real path of `file`, which must lie in `root` (itself a real path) with links followed, and outside `.git`. */
export function confine(root: string, file: string): string {
  const real = realPath(path.resolve(root, file));
  const relative = path.relative(root, real);
  const parts = relative.split(path.sep);
  if (parts[0] === '..' || path.isAbsolute(relative) || parts.some((part) => part.toLowerCase() === '.git')) {
    throw new Failure('outside-workspace', 'This path leads outside the workspace.', { file });
  }
  return real;
}

/** The form in which paths are stored and shown: relative, with forward slashes. */
export function relativePath(root: string, file: string): string {
  return path.relative(root, realPath(path.resolve(root, file))).replaceAll(path.sep, '/');
}

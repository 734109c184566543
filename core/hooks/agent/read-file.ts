import { readFileSync, statSync, type Stats } from 'node:fs';
import { decodeText } from '../../../shared/text/decode-text';

// A shell word can be anything, so a path that cannot exist is no error here.
function statsOf(file: string): Stats | undefined {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

export function isFolder(file: string): boolean {
  return statsOf(file)?.isDirectory() ?? false;
}

/** Null unless it is a regular file. */
export function textOf(file: string): string | null {
  return statsOf(file)?.isFile() ? decodeText(readFileSync(file)).text : null;
}

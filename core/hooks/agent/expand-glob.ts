import { readdirSync, type Dirent } from 'node:fs';
import path from 'node:path';

const UNWALKED = new Set(['node_modules', '.git']);

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Lazy, so that a search can stop at its first find. */
export function* filesUnder(folder: string): Generator<string> {
  for (const entry of entriesOf(folder)) {
    const file = `${folder}${path.sep}${entry.name}`;
    if (!entry.isDirectory()) yield file;
    else if (!UNWALKED.has(entry.name)) yield* filesUnder(file);
  }
}

export function globPattern(glob: string): RegExp {
  const source = glob.replace(/\*+|\[!?\w[\w-]*\]|[?.+^$()|[\]{}\\]/g, (sign) => {
    if (sign.startsWith('*')) return '.*';
    return sign === '?' || sign.length > 1 ? '.' : `\\${sign}`;
  });
  return new RegExp(`^${source}$`, 'i');
}

function* expandParts(folder: string, [part, ...rest]: string[]): Generator<string> {
  if (part === undefined) return yield folder;
  if (!/[*?[]/.test(part)) return yield* expandParts(path.join(folder, part), rest);
  if (part === '**' && rest.length > 0) yield* expandParts(folder, rest);
  const pattern = globPattern(part);
  for (const entry of entriesOf(folder)) {
    const { name } = entry;
    if (name !== part && (!pattern.test(name) || (name.startsWith('.') && !part.startsWith('.')))) continue;
    const deeper = part === '**' && entry.isDirectory() && !UNWALKED.has(name);
    yield* expandParts(path.join(folder, name), deeper ? [part, ...rest] : rest);
  }
}

/** The paths that a shell makes of one word: braces, then wildcards. */
export function* expandGlob(cwd: string, word: string): Generator<string> {
  const braces = /\{([^{}/]*,[^{}/]*)\}/.exec(word);
  // A script given as an argument can hold many braces, and each pair multiplies the work.
  if (braces && word.split('{').length < 5) {
    for (const choice of braces[1]?.split(',') ?? [])
      yield* expandGlob(
        cwd,
        word.replace(braces[0], () => choice),
      );
    return;
  }
  const { root } = path.parse(word);
  yield* expandParts(path.resolve(cwd, root), word.slice(root.length).split('/'));
}

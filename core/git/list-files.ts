import { ask } from './git';

/** `flags` are those of `git ls-files`. Undefined without git, or outside a repository. */
export async function listFiles(root: string, ...flags: string[]): Promise<string[] | undefined> {
  const listed = await ask(root, ['ls-files', '-z', ...flags]).catch(() => undefined);
  // A file with a merge conflict is listed once for each side.
  return listed === undefined ? undefined : [...new Set(listed.split('\0').filter(Boolean))];
}

/** The files that match a pattern, and that git tracks or does not ignore. */
export function unignoredFiles(root: string, ...patterns: string[]): Promise<string[] | undefined> {
  return listFiles(root, '--cached', '--others', '--exclude-standard', '--', ...patterns);
}

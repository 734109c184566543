import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import type { Stamp } from '../../shared/story/item';
import { objectsInBatch } from './batch';
import { ask, git, runGit } from './git';

export interface TreeFile {
  /** Relative to the folder that git runs in. */
  file: string;
  object: string;
  size: number;
}

/** The ordinary files at or under a path of a commit. Links are left out, since they could point anywhere. */
export async function filesAt(root: string, commit: string, under: string): Promise<TreeFile[]> {
  const listed = await git(root, ['--literal-pathspecs', 'ls-tree', '-r', '-l', '-z', commit, '--', under]);
  return listed.split('\0').flatMap((entry) => {
    const [, object, size, file] = /^100\d{3} blob (\w+) +(\d+)\t(.*)$/s.exec(entry) ?? [];
    return object && file ? { file, object, size: Number(size) } : [];
  });
}

/** The object that each name such as `COMMIT:path` stands for, if any. */
export async function objectsNamed(root: string, names: string[]): Promise<(string | undefined)[]> {
  const input = names.map((name) => `${name}\n`).join('');
  const found = (await git(root, ['cat-file', '--batch-check=%(objectname)'], { input })).split('\n');
  return names.map((_name, at) => (/^[0-9a-f]+$/.test(found[at] ?? '') ? found[at] : undefined));
}

export async function readObjects(root: string, objects: string[]): Promise<Map<string, Buffer>> {
  if (objects.length === 0) return new Map();
  const { stdout } = await runGit(root, ['cat-file', '--batch'], { input: `${objects.join('\n')}\n` });
  return objectsInBatch(stdout);
}

interface Text {
  pathInRepository: string;
  content: string;
}

/** Puts texts in the index, whatever the working files hold. */
export async function stageTexts(root: string, files: Text[], env?: Record<string, string>): Promise<void> {
  let entries = '';
  for (const { pathInRepository, content } of files) {
    const object = await git(root, ['hash-object', '-w', '--stdin'], { input: content });
    entries += `100644 ${object.trim()}\t${pathInRepository}\0`;
  }
  await git(root, ['update-index', '-z', '--index-info'], { env, input: entries });
}

/** Makes a commit that is on no branch yet. */
export async function commitTree(
  root: string,
  tree: string,
  parents: string[],
  message: string,
): Promise<string> {
  // Unlike commit, commit-tree does not read this setting by itself.
  const signs = (await ask(root, ['config', '--bool', 'commit.gpgSign'])) === 'true';
  const args = [
    'commit-tree',
    ...(signs ? ['-S'] : []),
    ...parents.flatMap((parent) => ['-p', parent]),
    tree,
  ];
  return (await git(root, args, { input: message })).trim();
}

/** Makes a commit on top of `parent` in an index of its own: no branch, staged work or working file changes. */
export async function commitAside(
  root: string,
  parent: string,
  files: Text[],
  message: string,
): Promise<string> {
  const folder = await mkdtemp(path.join(tmpdir(), 'amigos-index-'));
  const env = { GIT_INDEX_FILE: path.join(folder, 'index') };
  const run = async (args: string[]): Promise<string> => (await git(root, args, { env })).trim();
  try {
    await run(['read-tree', parent]);
    await stageTexts(root, files, env);
    return await commitTree(root, await run(['write-tree']), [parent], message);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** Who last committed a line, when, and with which subject. Undefined when it is not committed. */
export async function authorOfLine(
  root: string,
  file: string,
  line: number,
  commit?: string,
): Promise<(Stamp & { subject: string }) | undefined> {
  const range = `-L${line},${line}`;
  const blame = await ask(root, [
    'blame',
    '--porcelain',
    '-w',
    range,
    ...(commit ? [commit] : []),
    '--',
    file,
  ]);
  if (!blame || /^0+ /.test(blame)) return undefined;
  const field = (name: string): string => new RegExp(`^${name} (.*)$`, 'm').exec(blame)?.[1] ?? '';
  const at = new Date(Number(field('author-time')) * 1000).toISOString();
  return { by: field('author'), at, subject: field('summary') };
}

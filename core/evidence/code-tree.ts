import { createHash } from 'node:crypto';
import { lstat, readdir, readFile, readlink } from 'node:fs/promises';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import type { CodeState } from '../../shared/evidence/proof';
import { DEPENDENCY_NAMES } from '../../shared/evidence/settings';
import { sha256 } from '../files/sha256';
import { isFeatureName } from '../../shared/gherkin/feature-name';
import { git, runGit } from '../git/git';
import type { Workspace } from '../workspace/workspace';
import { strayReports } from './stray-reports';

/** Git's id of each file's content, by its path from the top. */
export type Blobs = Map<string, string>;

/** The code around a workspace as it is on disk: its whole repository, or else its own folder. */
export interface CodeTree {
  top: string;
  /** From the top to the workspace: empty, or ending in a slash. */
  prefix: string;
  specs: string;
  inGit: boolean;
  commit: string | null;
  blobs: Blobs;
  /** Untracked reports and logs, which are no part of the code. */
  reports: Set<string>;
}

const RECORDS = [
  'amigos.json',
  'stories/',
  'locks/',
  'approvers/',
  'hand-off/',
  'briefs/',
  'evidence/',
  'faults/',
  'vocabulary/',
];
const NEVER_CODE = [...DEPENDENCY_NAMES, '.scratch'];
const NOT_CODE_OUTSIDE_GIT = new Set([...NEVER_CODE, '.git', '__pycache__', 'target', '.DS_Store']);

function entries(output: string): string[] {
  return output.split('\0').filter(Boolean);
}

async function blobId(file: string): Promise<string> {
  const content = (await lstat(file)).isSymbolicLink()
    ? await readlink(file, 'buffer')
    : await readFile(file);
  return createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
}

async function walk(top: string, folder: string, blobs: Blobs): Promise<Blobs> {
  for (const entry of await readdir(path.join(top, folder), { withFileTypes: true })) {
    const file = path.posix.join(folder, entry.name);
    if (NOT_CODE_OUTSIDE_GIT.has(entry.name)) continue;
    if (entry.isDirectory()) await walk(top, file, blobs);
    else if (entry.isFile() || entry.isSymbolicLink()) blobs.set(file, await blobId(path.join(top, file)));
  }
  return blobs;
}

async function workingBlobs(top: string): Promise<Pick<CodeTree, 'blobs' | 'reports'>> {
  const list = async (...args: string[]): Promise<string[]> =>
    entries(await git(top, ['ls-files', '-z', ...args]));
  const [staged, modified, untracked] = await Promise.all([
    list('--stage'),
    list('--modified'),
    list('--others', '--exclude-standard', ...NEVER_CODE.map((name) => `--exclude=${name}`)),
  ]);
  const blobs: Blobs = new Map(
    staged.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(' ')[1] ?? '']),
  );
  const plain: string[] = [];
  for (const file of new Set([...modified, ...untracked])) {
    const stats = await lstat(path.join(top, file)).catch(() => undefined);
    if (!stats) blobs.delete(file);
    else if (stats.isDirectory()) blobs.set(file, blobs.get(file) ?? 'folder');
    else if (stats.isSymbolicLink() || /^"|[\r\n]/.test(file))
      blobs.set(file, await blobId(path.join(top, file)));
    else plain.push(file);
  }
  // Git applies its line-ending rules, so a file has the same id before and after it is committed.
  const ids =
    plain.length > 0 ? await git(top, ['hash-object', '--stdin-paths'], { input: plain.join('\n') }) : '';
  for (const [at, id] of ids.split('\n').slice(0, plain.length).entries()) blobs.set(plain[at] ?? '', id);
  return { blobs, reports: await strayReports(top, untracked) };
}

/** Where the workspace's repository starts. A workspace that its repository ignores is on its own. */
export async function repositoryTop(root: string): Promise<string | undefined> {
  const found = await runGit(root, ['rev-parse', '--show-cdup']).catch(() => undefined);
  if (found?.status !== 0) return undefined;
  const up = found.stdout.toString().trim();
  return up && (await runGit(root, ['check-ignore', '-q', '.'])).status === 0
    ? undefined
    : path.resolve(root, up);
}

export async function findCommit(top: string, ref: string): Promise<string | null> {
  const found = await runGit(top, [
    'rev-parse',
    '--verify',
    '--quiet',
    '--end-of-options',
    `${ref}^{commit}`,
  ]);
  return found.status === 0 ? found.stdout.toString().trim() : null;
}

export async function readCodeTree({ root, specs }: Workspace): Promise<CodeTree> {
  const top = await repositoryTop(root);
  if (!top) {
    const blobs = await walk(root, '', new Map());
    return {
      top: root,
      prefix: '',
      specs,
      inGit: false,
      commit: null,
      blobs,
      reports: await strayReports(root, blobs.keys()),
    };
  }
  const prefix = path.relative(top, root).replaceAll(path.sep, '/').replace(/.$/, '$&/');
  return {
    top,
    prefix,
    specs,
    inGit: true,
    commit: await findCommit(top, 'HEAD'),
    ...(await workingBlobs(top)),
  };
}

export async function commitOf({ top, inGit }: CodeTree, ref: string): Promise<string> {
  if (!inGit)
    throw new Failure(
      'no-repository',
      `This folder is not in a git repository, so there is no “${ref}” to read.`,
    );
  const commit = await findCommit(top, ref);
  if (commit) return commit;
  throw new Failure(
    'unknown-ref',
    `This repository has no branch, tag or commit “${ref}”. In a shallow clone, fetch it first.`,
  );
}

export async function blobsAt({ top }: CodeTree, commit: string): Promise<Blobs> {
  const listed = entries(await git(top, ['ls-tree', '-r', '-z', commit]));
  return new Map(listed.map((entry) => [entry.slice(entry.indexOf('\t') + 1), entry.split(/\s/)[2] ?? '']));
}

export function changedFiles(before: Blobs, after: Blobs): string[] {
  return [...new Set([...before.keys(), ...after.keys()])]
    .filter((file) => before.get(file) !== after.get(file))
    .sort();
}

/** Feature files and the workspace's records: each scenario's hash answers for those. */
export function isSpec({ prefix, specs }: CodeTree, file: string): boolean {
  const own = specs === '.' ? RECORDS : [`${specs}/`];
  return isFeatureName(file) || own.some((start) => file.startsWith(prefix + start));
}

function codeOf(tree: CodeTree, blobs: Blobs): Blobs {
  const isCode = (file: string): boolean =>
    !isSpec(tree, file) && !file.endsWith('.md') && !tree.reports.has(file);
  return new Map([...blobs].filter(([file]) => isCode(file)));
}

/** The same on every machine for the same code, committed or not. */
export function fingerprintOf(tree: CodeTree, blobs = tree.blobs): string {
  const lines = [...codeOf(tree, blobs)].map(([file, id]) => `${id} ${file}\0`).sort();
  return sha256(lines.join(''));
}

export async function codeState(tree: CodeTree): Promise<CodeState> {
  const committed = tree.commit ? await blobsAt(tree, tree.commit) : tree.blobs;
  const uncommitted = changedFiles(codeOf(tree, committed), codeOf(tree, tree.blobs));
  return { commit: tree.commit, fingerprint: fingerprintOf(tree), uncommitted };
}

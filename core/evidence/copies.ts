import { constants, existsSync, rmSync } from 'node:fs';
import {
  copyFile,
  lstat,
  mkdir,
  mkdtemp,
  readdir,
  readlink,
  realpath,
  rm,
  symlink,
  writeFile,
} from 'node:fs/promises';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import { confine } from '../files/confine';
import { git, runGit, type GitOptions } from '../git/git';
import type { CodeTree } from './code-tree';
import { isInside } from './link-dependencies';

const REMOVE = { recursive: true, force: true, maxRetries: 3 };

/** Names the copy's own repository outright: inside a git hook, the environment points at the user's. */
function inCopy(copy: string): GitOptions {
  const folder = path.join(copy, '.git');
  return { env: { GIT_DIR: folder, GIT_WORK_TREE: copy, GIT_INDEX_FILE: path.join(folder, 'index') } };
}

/** Clears a path of the copy for writing. No link can lead the write out of the copy. */
async function vacate(copy: string, file: string): Promise<string> {
  const target = path.join(confine(copy, path.dirname(file)), path.basename(file));
  await mkdir(path.dirname(target), { recursive: true });
  await rm(target, REMOVE);
  return target;
}

export async function writeInCopy(copy: string, file: string, content: string): Promise<void> {
  await writeFile(await vacate(copy, file), content);
}

/** Temporary copies of the code. The user's files, index and repository are only ever read. */
export class Copies {
  private made = 0;
  /** Taken once, so that every build sees the same files however long the runs take. */
  private readonly snapshot: string;
  private readonly removeAtExit = (): void => rmSync(this.folder, REMOVE);

  private constructor(
    private readonly tree: CodeTree,
    readonly folder: string,
    private readonly signal: AbortSignal,
  ) {
    this.snapshot = path.join(folder, 'snapshot');
  }

  static async during<T>(
    tree: CodeTree,
    signal: AbortSignal,
    work: (copies: Copies) => Promise<T>,
  ): Promise<T> {
    const copies = new Copies(
      tree,
      await realpath(await mkdtemp(path.join(tmpdir(), 'amigos-prove-'))),
      signal,
    );
    process.on('exit', copies.removeAtExit);
    try {
      await copies.copyFiles(tree.top, copies.snapshot, tree.blobs.keys());
      return await work(copies);
    } catch (error) {
      // Ctrl-C reaches git too, whose failure is then not the cause.
      signal.throwIfAborted();
      throw error;
    } finally {
      // A build tool may leave read-only folders behind, which is no reason to lose the result.
      await rm(copies.folder, REMOVE).catch(() => undefined);
      process.off('exit', copies.removeAtExit);
    }
  }

  private async copyFiles(from: string, to: string, files: Iterable<string>): Promise<void> {
    const folders = new Set<string>();
    for (const file of files) {
      this.signal.throwIfAborted();
      const [source, target] = [path.join(from, file), path.join(to, file)];
      const stats = await lstat(source).catch(() => undefined);
      if (!stats) continue;
      if (!folders.has(path.dirname(target))) await mkdir(path.dirname(target), { recursive: true });
      folders.add(path.dirname(target));
      if (stats.isFile()) await copyFile(source, target, constants.COPYFILE_FICLONE);
      else if (stats.isSymbolicLink()) await symlink(await this.linkText(source, file), target);
      else if (stats.isDirectory()) {
        const inside = (await readdir(source)).filter((name) => name !== '.git');
        await this.copyFiles(
          from,
          to,
          inside.map((name) => path.join(file, name)),
        );
      }
    }
  }

  /** A link into the code stays inside each copy; one that leads elsewhere still gets there. */
  private async linkText(link: string, file: string): Promise<string> {
    const folder = path.dirname(path.join(this.tree.top, file));
    const target = path.resolve(folder, await readlink(link));
    return isInside(this.tree.top, target) ? path.relative(folder, target) || '.' : target;
  }

  /** A repository of its own that borrows the user's objects, for builds that ask git for their version. */
  private async start(commit: string | null): Promise<string> {
    const { top, inGit } = this.tree;
    const copy = path.join(this.folder, `build-${++this.made}`, path.basename(top) || 'code');
    await mkdir(copy, { recursive: true });
    if (!inGit || !commit) return copy;
    const format = commit.length > 40 ? ['--object-format=sha256'] : [];
    await git(copy, ['init', '--quiet', '--template=', ...format], inCopy(copy));
    const places = await git(top, ['rev-parse', '--git-path', 'objects', '--git-path', 'shallow']);
    const [objects = '', shallow = ''] = places
      .trim()
      .split('\n')
      .map((place) => path.resolve(top, place));
    await writeFile(path.join(copy, '.git/objects/info/alternates'), `${objects}\n`);
    if (existsSync(shallow)) await copyFile(shallow, path.join(copy, '.git/shallow'));
    await writeFile(path.join(copy, '.git/HEAD'), `${commit}\n`);
    // Run in the user's repository, which knows how to fetch what a partial clone lacks.
    await git(
      top,
      ['-c', 'core.splitIndex=false', 'read-tree', '--no-sparse-checkout', commit],
      this.withIndexOf(copy),
    );
    return copy;
  }

  private withIndexOf(copy: string): GitOptions {
    return { env: { GIT_INDEX_FILE: path.join(copy, '.git/index') }, signal: this.signal };
  }

  /** The working tree as it was at the start, uncommitted changes included. */
  async current(): Promise<string> {
    const copy = await this.start(this.tree.commit);
    await this.copyFiles(this.snapshot, copy, this.tree.blobs.keys());
    return copy;
  }

  async at(commit: string, files: Iterable<string>): Promise<string> {
    const copy = await this.start(commit);
    await git(this.tree.top, ['checkout-index', '--all', `--prefix=${copy}/`], this.withIndexOf(copy));
    // A submodule comes out as an empty folder, and gets what it holds now.
    for (const file of files)
      if ((await lstat(path.join(copy, file)).catch(() => undefined))?.isDirectory())
        await this.bring(copy, [file]);
    return copy;
  }

  /** Makes these files of a copy what they are in the working tree, which may be absent. */
  async bring(copy: string, files: string[]): Promise<void> {
    for (const file of files) await vacate(copy, file);
    await this.copyFiles(this.snapshot, copy, files);
  }

  /** Applies a patch whose paths start at the top or at the workspace, and returns the files that it touched. */
  async patch(copy: string, bytes: Buffer): Promise<string[]> {
    if (!existsSync(path.join(copy, '.git')))
      await git(copy, ['init', '--quiet', '--template='], inCopy(copy));
    const { prefix } = this.tree;
    const texts = [bytes, `${withUnixLineEndings(decodeText(bytes).text).replace(/\n?$/, '')}\n`];
    const places = prefix ? [[`--directory=${prefix}`], []] : [[]];
    const ways = [[], ['--ignore-whitespace'], ['-p0', '--ignore-whitespace']];
    let refusal = '';
    for (const input of texts) {
      for (const how of ways.flatMap((way) => places.map((place) => [...way, ...place]))) {
        const args = ['apply', '--apply', '--numstat', '-z', '--whitespace=nowarn', ...how];
        const { status, stdout, stderr } = await runGit(copy, args, { ...inCopy(copy), input });
        if (status === 0)
          return stdout
            .toString()
            .split('\0')
            .flatMap((entry) => entry.split('\t').at(-1) || []);
        refusal ||=
          stderr
            .trim()
            .split('\n')[0]
            ?.replace(/^error: /, '') ?? '';
      }
    }
    throw new Failure('bad-patch', `The patch does not apply (${refusal}).`);
  }

  async discard(copy: string): Promise<void> {
    await rm(path.dirname(copy), REMOVE).catch(() => undefined);
  }
}

import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { objectsInBatch } from '../git/batch';
import { runGitSync, type GitResult } from '../git/git';
import type { Tree } from './tree';

// A replacement object could stand in for the base commit, and a file's name could pass for a pattern.
const HARDENED = { GIT_NO_REPLACE_OBJECTS: '1', GIT_LITERAL_PATHSPECS: '1' };

/** The git repository around a workspace. It is only ever read. */
export class Repository {
  /** The workspace's place in it: empty, or a path that ends in a slash. */
  readonly prefix: string;

  private constructor(
    readonly top: string,
    root: string,
  ) {
    this.prefix = root === top ? '' : `${path.relative(top, root).replaceAll(path.sep, '/')}/`;
  }

  // Git is not asked, since a hook's GIT_DIR makes it take any folder for the top.
  static around(root: string): Repository | undefined {
    for (let top = root; ; top = path.dirname(top)) {
      if (existsSync(path.join(top, '.git'))) return new Repository(top, root);
      if (top === path.dirname(top)) return undefined;
    }
  }

  /** The same repository, as a workspace in this folder of it sees it. */
  from(folder: string): Repository {
    return new Repository(this.top, path.resolve(this.top, folder));
  }

  private spawn(args: string[], input?: string): GitResult {
    return runGitSync(this.top, args, { input, env: HARDENED });
  }

  run(args: string[], input?: string): Buffer {
    const { status, stdout, stderr } = this.spawn(args, input);
    if (status !== 0) throw new Failure('git-failed', `git ${args[0]} failed: ${stderr.trim()}`);
    return stdout;
  }

  /** The entries of an output that was asked for with -z. */
  entries(args: string[]): string[] {
    return this.run(args).toString().split('\0').slice(0, -1);
  }

  private commits(args: string[]): string[] {
    const { status, stdout } = this.spawn(args);
    return status === 0 ? stdout.toString().trim().split('\n') : [];
  }

  commitOf(ref: string): string | undefined {
    return ref.startsWith('-')
      ? undefined
      : this.commits(['rev-parse', '-q', '--verify', `${ref}^{commit}`])[0];
  }

  /** The commits that the work stands on: two in the middle of a merge. */
  parents(): string[] {
    return ['HEAD', 'MERGE_HEAD'].flatMap((ref) => this.commitOf(ref) ?? []);
  }

  /** Where these commits, taken as merged, parted from `base`. */
  forkPoints(base: string, commits: string[]): string[] {
    return this.commits(['merge-base', '--all', base, ...commits]);
  }

  index(): Tree {
    return this.tree(['ls-files', '--stage', '-z'], /^100\d+ (\w+) 0\t(.*)$/s);
  }

  at(commit: string): Tree {
    return this.tree(['ls-tree', '-r', '-z', commit], /^100\d+ blob (\w+)\t(.*)$/s);
  }

  private additions(revisions: string[], pathspec: string): [object: string, file: string][] {
    const format = ['-z', '--format=', '--raw', '--no-abbrev', '--no-renames', '--diff-filter=A'];
    const walk = ['--root', '--full-history', '-m', ...revisions];
    const log = this.run(['--no-literal-pathspecs', 'log', ...format, ...walk, '--', pathspec]).toString();
    return [...log.matchAll(/:0+ 100\d+ \w+ (\w+) A\0([^\0]+)\0/g)].map(([, object = '', file = '']) => [
      object,
      file,
    ]);
  }

  /** Every file that this branch ever added to a folder, whether or not it is still there. */
  everAdded(folder: string): Tree {
    return this.treeOf(this.additions(['HEAD'], `:(literal)${this.prefix}${folder}`));
  }

  /** The records in the subfolders of a folder, from all branches and wherever a folder of that name ever stood. */
  everAddedAnywhere(folder: string): Tree {
    const name = path.posix.basename(folder);
    const inFolder = (file: string): string => file.split('/').slice(-2).join('/');
    const added = this.additions(['--all', '--reflog'], `:(glob)**/${name}/*/*.json`);
    return this.treeOf(added.map(([object, file]) => [object, `${this.prefix}${folder}/${inFolder(file)}`]));
  }

  private tree(args: string[], entryPattern: RegExp): Tree {
    return this.treeOf(
      this.entries([...args, '--', this.prefix || '.']).map(
        (entry) => entryPattern.exec(entry)?.slice(1) ?? [],
      ),
    );
  }

  private treeOf(entries: (string | undefined)[][]): Tree {
    const objects = new Map<string, string>();
    const folders = new Map<string, { files: string[]; folders: string[] }>();
    const enter = (file: string, as: 'files' | 'folders'): void => {
      const parent = path.posix.dirname(file);
      if (!folders.has(parent)) {
        folders.set(parent, { files: [], folders: [] });
        if (parent !== '.') enter(parent, 'folders');
      }
      folders.get(parent)?.[as].push(path.posix.basename(file));
    };
    for (const [object, file] of entries) {
      if (!object || !file || objects.has(file.slice(this.prefix.length))) continue;
      objects.set(file.slice(this.prefix.length), object);
      enter(file.slice(this.prefix.length), 'files');
    }
    const expect = (files: string[]): void => this.load(files.flatMap((file) => objects.get(file) ?? []));
    return {
      expect,
      list: (folder) => folders.get(folder) ?? { files: [], folders: [] },
      read: (file) => {
        expect([file]);
        return this.blobs.get(objects.get(file) ?? '') ?? null;
      },
    };
  }

  private readonly blobs = new Map<string, Buffer>();

  private load(objects: string[]): void {
    const wanted = [...new Set(objects)].filter((object) => !this.blobs.has(object));
    if (wanted.length === 0) return;
    const contents = objectsInBatch(this.run(['cat-file', '--batch'], `${wanted.join('\n')}\n`));
    for (const object of wanted) {
      const content = contents.get(object);
      if (!content) throw new Failure('git-failed', `This clone lacks the git object ${object}.`);
      this.blobs.set(object, content);
    }
  }
}

import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import { decodeText } from '../../shared/text/decode-text';
import { workspaceCache } from '../workspace/cache';
import { listFiles } from '../git/list-files';
import type { Workspace } from '../workspace/workspace';
import { PROSE } from './excerpts';
import { isStoryRecord } from './own-files';
import type { TrackedFiles } from './tracked-files';

const OFFICE = /\.(pdf|docx|xlsx|csv)$/i;
const MOST_TITLES = 3000;
// A name that more files share, such as README.md, names none of them.
const MOST_NAMESAKES = 3;

function decoded(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address;
  }
}

/** Whatever is written like a path, a link or a file's name. */
function pathsIn(draft: string): string[] {
  const words = draft.split(/[\s()<>[\]"'`“”‘’,;*|]+/).filter((word) => word.length < 500);
  const paths = words.map((word) =>
    decoded(word.replace(/[#?].*|(:\d+)?[.:!]*$/g, ''))
      .replaceAll('\\', '/')
      .replace(/^(\.{0,2}\/)+/, ''),
  );
  return [...new Set(paths.filter((word) => /\.[a-z]\w{0,7}$/i.test(word)))];
}

/** In small letters, without plurals, and with a space at each end, so that only whole words match. */
function phrase(text: string): string {
  const words =
    text
      .normalize('NFC')
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? [];
  return ` ${words.map((word) => word.replace(/(?<=...)s$/, '')).join(' ')} `;
}

const titles = workspaceCache<string>();

function titleIn(workspace: Workspace, tracked: TrackedFiles, file: string): string {
  try {
    const { size, mtimeMs } = statSync(workspace.absolute(file));
    return titles(workspace, file, `${size} ${mtimeMs}`, () => {
      const head = decodeText(tracked.bytes(file)).text.slice(0, 2000);
      const found = /^(?:title:|#|=)[ \t]+(.+)|^(.+)\r?\n={3,}/m.exec(head);
      return found?.[1] ?? found?.[2] ?? '';
    });
  } catch {
    // It can still be named by its path, which reports why it cannot be read.
    return '';
  }
}

function filesAt(written: string, files: string[]): string[] {
  const wanted = written.toLowerCase();
  const exact = files.filter((file) => file.toLowerCase() === wanted);
  if (exact.length > 0) return exact;
  if (!wanted.includes('://')) return files.filter((file) => file.toLowerCase().endsWith(`/${wanted}`));
  // A link to the repository's own web pages ends in the file's path.
  const linked = files.filter((file) => wanted.endsWith(`/${file.toLowerCase()}`));
  return linked.sort((a, b) => b.length - a.length).slice(0, 1);
}

/** The files that a draft names by path, link, file name or title. Whether each may be read is for `tracked` to say. */
export async function namedFiles(
  workspace: Workspace,
  draft: string,
  tracked: TrackedFiles,
  notes: string[],
): Promise<string[]> {
  const isOurs = (file: string): boolean =>
    isStoryRecord(workspace, file) || file.startsWith(`${workspace.specs}/hand-off/`);
  const untracked = (await listFiles(workspace.root, '--others', '--exclude-standard')) ?? [];
  const files = [...tracked.files, ...untracked].filter((file) => !isOurs(file));
  const byPath = pathsIn(draft).flatMap((written) => {
    const found = filesAt(written, files);
    if (found.length === 0)
      return !isOurs(written) && existsSync(path.join(workspace.root, written)) ? written : [];
    if (found.length <= MOST_NAMESAKES) return found;
    notes.push(`${found.length} files are called ${written}. Give the path of the one that the draft means.`);
    return [];
  });
  const said = phrase(draft);
  // One word, such as “Refunds”, is a subject and not a title.
  const isSaid = (title: string): boolean => {
    const words = phrase(title).replace(/^( \d+)+(?= )|^ the(?= )/, '');
    return words.trim().includes(' ') && said.includes(words);
  };
  const byTitle = files
    .filter((file) => PROSE.test(file) || OFFICE.test(file))
    .filter(
      (file, at) =>
        isSaid(path.posix.parse(file).name) ||
        (at < MOST_TITLES && PROSE.test(file) && isSaid(titleIn(workspace, tracked, file))),
    );
  return [...new Set([...byPath, ...byTitle])];
}

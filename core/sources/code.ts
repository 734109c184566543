import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import { findQuote } from '../../shared/sources/find-quotation';
import type { Quotation } from '../../shared/story/source';
import { decodeText, withUnixLineEndings } from '../../shared/text/decode-text';
import { runGit } from '../git/git';
import type { Workspace } from '../workspace/workspace';
import { isStoryRecord } from './own-files';
import { sendable, TrackedFiles } from './tracked-files';

const LARGEST_MB = 1;
const MOST_HITS = 40;
const HITS_IN_A_FILE = 5;

export function tidyPath(file: string): string {
  return path.posix.normalize(file.trim().replaceAll('\\', '/')).replace(/\/$/, '');
}

/** A workspace's code, as far as it may be shown to a model. */
export class Code {
  private constructor(
    private readonly workspace: Workspace,
    private readonly tracked: TrackedFiles,
  ) {}

  static async of(workspace: Workspace): Promise<Code> {
    return new Code(workspace, await TrackedFiles.of(workspace));
  }

  filesIn(folder: string): string[] {
    const isInside = (file: string): boolean => folder === '.' || `${file}/`.startsWith(`${folder}/`);
    return this.tracked.files.filter((file) => isInside(file) && !isStoryRecord(this.workspace, file));
  }

  lines(file: string): string[] {
    if (isStoryRecord(this.workspace, file)) throw new Failure('withheld', 'It is not code.', { file });
    const text = withUnixLineEndings(decodeText(this.tracked.bytes(file, LARGEST_MB)).text);
    return sendable(file, text).replace(/\n$/, '').split('\n');
  }

  /** Git only finds the files. Their lines come through `lines`, so a search shows nothing that reading would not. */
  async search(words: string, folder: string): Promise<{ hits: Quotation[]; more: boolean }> {
    const flags = ['-l', '-z', '-I', '-i', '-F', '--no-color', '--no-full-name', '--no-recurse-submodules'];
    const { stdout } = await runGit(this.workspace.root, ['grep', ...flags, '-e', words]);
    const found = new Set(stdout.toString().split('\0'));
    const wanted = words.toLowerCase();
    const hits: Quotation[] = [];
    let more = false;
    for (const file of this.filesIn(folder).filter((each) => found.has(each))) {
      if (hits.length >= MOST_HITS) return { hits, more: true };
      try {
        const inFile = this.lines(file).flatMap((quote, at) =>
          quote.toLowerCase().includes(wanted) ? { file, line: at + 1, quote } : [],
        );
        more ||= inFile.length > HITS_IN_A_FILE;
        hits.push(...inFile.slice(0, HITS_IN_A_FILE));
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }
    return { hits, more };
  }
}

/** Checks a quotation of code. It needs no consent, since it sends nothing. */
export async function findInCode(
  workspace: Workspace,
  named: string,
  quote: string,
): Promise<Quotation | null> {
  const file = tidyPath(named.replace(/:\d+(-\d+)?$/, ''));
  try {
    const found = findQuote({ line: 1, text: (await Code.of(workspace)).lines(file).join('\n') }, quote);
    return found ? { file, ...found } : null;
  } catch (error) {
    if (error instanceof Failure) return null;
    throw error;
  }
}

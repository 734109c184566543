import { Failure } from '../../shared/contract/failure';
import type { FileChange } from '../files/transaction';
import { approversFolder, isWithin, locksFolder, staysInside } from '../gate/layout';
import { readJson, readSealed } from '../gate/record';
import { runGit } from '../git/git';
import type { Workspace } from '../workspace/workspace';

const LOCK = '.lock.json';

function isIntact(file: string, content: Buffer | null): boolean {
  const tree = { read: () => content, list: () => ({ files: [], folders: [] }) };
  return !(file.endsWith(LOCK) ? readJson(tree, file, null) : readSealed(tree, file, null, () => true))
    .problem;
}

/** Records are never edited, so the first intact version on this branch is the true one. */
async function firstVersion(root: string, file: string): Promise<Buffer | undefined> {
  const log = ['log', '--reverse', '--full-history', '--format=%H', '--', `:(literal)${file}`];
  for (const commit of (await runGit(root, log)).stdout.toString().split('\n').filter(Boolean)) {
    const { status, stdout } = await runGit(root, ['cat-file', 'blob', `${commit}:./${file}`]);
    if (status === 0 && isIntact(file, stdout)) return stdout;
  }
  return undefined;
}

/** Takes a damaged or deleted record from git's history; with a lock, its approval too. Returns the files that changed. */
export function bringBack(workspace: Workspace, file: string): Promise<string[]> {
  const folders = [locksFolder(workspace.specs), approversFolder(workspace.specs)];
  if (!staysInside(file) || !folders.some((folder) => isWithin(folder, file)))
    throw new Failure('invalid-input', 'This is no approval, lock or decision.', { file });
  return workspace.transact(async () => {
    const changes: FileChange[] = [];
    for (const record of file.endsWith(LOCK) ? [file, file.replace(LOCK, '.approval.json')] : [file]) {
      const expected = workspace.readBytes(record);
      const content = await firstVersion(workspace.root, record);
      if (content) changes.push({ file: record, content, expected });
      else if (!isIntact(record, expected))
        throw new Failure(
          'not-found',
          'Git has no intact version of this record. Ask whoever made it for their copy.',
          { file: record },
        );
    }
    return changes;
  });
}

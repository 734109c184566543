import { Failure } from '../../../shared/contract/failure';
import { withUnixLineEndings } from '../../../shared/text/decode-text';
import type { Records } from '../../gate/history';
import { diskTree, joinPath, type Tree } from '../../gate/tree';
import { mayDiffer } from './may-differ';

const NAMED = 3;

/** Reads no further than it takes to name the first few. */
function firstFew(stories: string[], find: (story: string) => string[]): string {
  const found: string[] = [];
  for (const story of stories) {
    found.push(...find(story));
    if (found.length > NAMED) return `${found.slice(0, NAMED).join(', ')} and others`;
  }
  return found.join(', ');
}

/** A brief with exactly one answer is settled. */
function mayHaveOpenBrief(tree: Tree, folder: string): boolean {
  const { files } = tree.list(folder);
  return files.some(
    (name) =>
      name.endsWith('.md') &&
      files.filter((other) => other.startsWith(name.replace(/\.md$/, '.answer-'))).length !== 1 &&
      !tree.read(`${folder}/${name}`)?.includes('\nblocking: false\n'),
  );
}

/** What waits for a person in the checkout: blocking briefs and amendments. Neither fails the gate. */
export async function waitingNotices(root: string, { layout, ledgers }: Records): Promise<string[]> {
  const tree = diskTree(root);
  const briefs = joinPath(layout.specs, 'briefs');
  const asking = tree.list(briefs).folders.filter((story) => mayHaveOpenBrief(tree, `${briefs}/${story}`));
  const differing = [...ledgers.values()].flatMap(({ story, approved }) => {
    const yaml = approved && !approved.retired && tree.read(joinPath(layout.specs, `stories/${story}.yaml`));
    return yaml && mayDiffer(withUnixLineEndings(yaml.toString()), approved.snapshot) ? story : [];
  });
  if (asking.length + differing.length === 0) return [];
  try {
    const reader = (await import('./read-waiting')).waitingReader(root);
    const open = firstFew(asking, reader.blockingBriefs);
    const amended = firstFew(differing, (story) => (reader.isAmending(story) ? [story] : []));
    return [
      ...(open ? [`A blocking brief is open: ${open}. “amigos brief list --open” shows what is asked.`] : []),
      ...(amended
        ? [`An amendment waits for approval in ${amended}, so the approved scenarios may change.`]
        : []),
    ];
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    return [`Briefs and amendments could not be looked for: ${error.message}`];
  }
}

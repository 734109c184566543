import path from 'node:path';
import { Failure } from '../../shared/contract/failure';
import type { TaskKind, Verdict } from '../../shared/lock/problem';
import { accountFor, changeIn, type Change, type Subject } from './account';
import { readRecords, type Records } from './history';
import { againstBase, againstParents, judgeWorkspace, pendingSince, withoutRepeats } from './judge-workspace';
import { folderName, whereIs } from './moves';
import { Repository } from './repository';
import { ownRoot, workspaceAround } from './root';
import { diskTree } from './tree';

export interface VerifyOptions {
  staged?: boolean;
  base?: string;
  kind?: TaskKind;
}

export interface Judged {
  /** The folder from which the verdict names its files. */
  root: string;
  verdict: Verdict;
  /** Those of the workspace at `root`, if there is one. */
  records?: Records;
}

function lastCommitted(root: string): Records[] {
  const repository = Repository.around(root);
  try {
    return repository?.parents().map((commit) => readRecords(repository.at(commit))) ?? [];
  } catch (error) {
    // Settings that were committed broken must be open to repair, and a checkout needs no git to be judged.
    if (error instanceof Failure && ['invalid-file', 'no-git'].includes(error.code)) return [];
    throw error;
  }
}

function judgeCheckout(root: string): Judged {
  const now = readRecords(diskTree(root));
  const verdict = judgeWorkspace(now, (survey) => ({
    problems: survey.pending.size > 0 ? pendingSince(lastCommitted(root), now, survey) : [],
  }));
  return { root, verdict, records: now };
}

function judgeSubject(change: Change, root: string, { forks, base }: Subject, kind?: TaskKind): Verdict {
  const now = change.now.records(root);
  const forkPoint = change.forks[0]?.commit;
  if (!change.base || !base || !forkPoint) return judgeWorkspace(now, againstParents(forks, now));
  const since = { ...change.base, forkPoint, base, forks };
  return judgeWorkspace(
    now,
    againstBase(change.repository.from(root), since, now, { kind, staged: change.staged }),
  );
}

/** One verdict on every workspace that a change concerns, with files named from `anchor`. */
function judgeChange(change: Change, own: string | undefined, anchor: string, kind?: TaskKind): Verdict {
  const { subjects, problems, notices } = accountFor(change, own);
  const from = <Found extends { file: string }>(root: string, found: Found[]): Found[] =>
    found.map((one) => ({
      ...one,
      file: path.posix.relative(`/${anchor}`, path.posix.join('/', root, one.file)),
    }));
  const judged = [...subjects]
    .sort(([one], [other]) => Number(other === own) - Number(one === own))
    .map(([root, subject], at) => {
      // A task has one kind, and one set of path groups to go by.
      const verdict = inFolder(root, from, () =>
        judgeSubject(change, root, subject, at === 0 ? kind : undefined),
      );
      const told = root === own ? verdict.notices : notesOn(root, verdict);
      return {
        ...verdict,
        problems: from(root, verdict.problems),
        review: from(root, verdict.review),
        notices: told,
      };
    });
  const all = withoutRepeats([...from('.', problems), ...judged.flatMap((one) => one.problems)]);
  return {
    ok: all.length === 0,
    scenarios: judged.reduce((sum, one) => sum + one.scenarios, 0),
    stories: judged.reduce((sum, one) => sum + one.stories, 0),
    signed: judged[0]?.signed ?? false,
    problems: all,
    notices: [...new Set([...notices, ...judged.flatMap((one) => one.notices)])],
    review: [...new Map(judged.flatMap((one) => one.review).map((one) => [one.file, one])).values()],
  };
}

/** A failure names its file as problems do. */
function inFolder(
  root: string,
  from: (root: string, found: { file: string }[]) => { file: string }[],
  judge: () => Verdict,
): Verdict {
  try {
    return judge();
  } catch (error) {
    if (!(error instanceof Failure) || !error.place) throw error;
    throw new Failure(error.code, error.message, from(root, [error.place])[0]);
  }
}

function notesOn(root: string, { notices }: Verdict): string[] {
  const name = folderName(root);
  return [
    `This verdict covers the workspace ${whereIs(root)}.`,
    ...notices.map((notice) => `In ${name}: ${notice}`),
  ];
}

/** The gate, as run in a folder. A change is held to every workspace that its repository had before it. */
export function verifyFrom(folder: string, { staged = false, base, kind }: VerifyOptions = {}): Judged {
  if (kind && base === undefined)
    throw new Failure('usage', 'A kind of task is judged against a base. Add --base REF.');
  const found = workspaceAround(folder);
  const repository = staged || base !== undefined ? Repository.around(folder) : undefined;
  if (repository) {
    const change = changeIn(repository, staged, base);
    const own = ownRoot(folder, change);
    const revisions = [change.now, change.base?.revision, ...change.forks.map(({ revision }) => revision)];
    if (own !== undefined || revisions.some((revision) => revision?.places.length)) {
      const anchor = own ?? path.posix.normalize(repository.prefix);
      const verdict = judgeChange(change, own, anchor, kind);
      const records = own === undefined ? undefined : change.now.recordsDespiteSettings(own);
      return { root: path.resolve(repository.top, anchor), verdict, records };
    }
  }
  if (!found) {
    const message = `There is no workspace in ${folder} or above it. Run “amigos init” to make one.`;
    throw new Failure('no-workspace', message);
  }
  if (!staged && base === undefined) return judgeCheckout(found);
  const option = staged ? '--staged' : '--base';
  throw new Failure('no-repository', `${option} needs a git repository, and this is none.`);
}

export function verify(root: string, options?: VerifyOptions): Verdict {
  return verifyFrom(root, options).verdict;
}

import { Failure } from '../../shared/contract/failure';
import type { Problem } from '../../shared/lock/problem';
import type { Records } from './history';
import { isWithin } from './layout';
import {
  describeMove,
  endProblem,
  isEndSigned,
  moveProblems,
  strandedJobs,
  type Former,
  whereIs,
} from './moves';
import type { Repository } from './repository';
import { isSamePlace, Revision, type Place } from './revision';

/** A change to a repository, and what it is compared with. */
export interface Change {
  repository: Repository;
  staged: boolean;
  now: Revision;
  /** Where it parted from the base. Without a base, its parents. */
  forks: { commit: string; revision: Revision }[];
  base?: { ref: string; commit: string; revision: Revision };
}

/** A workspace to judge, and its records before the change, wherever it stood then. */
export interface Subject {
  forks: Records[];
  base?: Records;
}

export interface Account {
  /** By root. */
  subjects: Map<string, Subject>;
  problems: Problem[];
  notices: string[];
}

export function changeIn(repository: Repository, staged: boolean, ref: string | undefined): Change {
  const at = (commit: string): Change['forks'][number] => ({
    commit,
    revision: Revision.at(repository, commit),
  });
  const now = staged ? Revision.staged(repository) : Revision.onDisk(repository);
  if (ref === undefined) return { repository, staged, now, forks: repository.parents().map(at) };
  const commit = repository.commitOf(ref);
  if (!commit) throw new Failure('unknown-ref', `Git knows no commit “${ref}”. Fetch it first.`);
  const forkPoints = repository.forkPoints(commit, repository.parents());
  if (!forkPoints[0]) {
    const message = `This branch shares no history with ${ref}. If the clone is shallow, run “git fetch --unshallow”.`;
    throw new Failure('no-merge-base', message);
  }
  const base = { ref, ...at(commit) };
  return {
    repository,
    staged,
    now,
    base,
    forks: forkPoints.map((fork) => (fork === commit ? base : at(fork))),
  };
}

const withRecords = ({ places }: Revision): Place[] => places.filter(({ records }) => records.size > 0);

/** Another team's workspace is none of a change's business, unless the change reaches into it. */
function reachOf({ repository, staged, now, forks }: Change): (place: Place) => boolean {
  let changed: string[] | undefined;
  const options = ['-z', '--name-only', '--no-renames', ...(staged ? ['--cached'] : [])];
  return (place) => {
    changed ??= [
      ...forks.flatMap(({ commit }) => repository.entries(['diff', ...options, commit, '--'])),
      ...(staged ? [] : repository.entries(['ls-files', '-z', '--others', '--exclude-standard'])),
    ];
    const isClaimed = now.places.some(({ root, specs }) => specs === place.specs && root !== place.root);
    return isClaimed || changed.some((file) => isWithin(place.root, file));
  };
}

/** What became of one workspace. Without `root`, nothing of it is left to judge. */
function fateOf(
  former: Former,
  { now, repository }: Change,
  taken: Set<Place>,
): { root?: string; problems: Problem[]; notices: string[] } {
  const { revision, place, atBase } = former;
  const found = now.successorOf(place, revision);
  // One signed move does not cover the loss of a copy as well.
  const to = found && !taken.has(found) ? found : undefined;
  if (!to || (place.marked && !to.marked)) {
    if (!isEndSigned(former, repository))
      return { root: to?.root, problems: [endProblem(former)], notices: [] };
    const problems = strandedJobs(former, now, 'Delete the job too.');
    return { problems, notices: [`An approver ended the workspace ${whereIs(place.root)}.`] };
  }
  taken.add(to);
  const hasMoved = !isSamePlace(place, to);
  const command = hasMoved && atBase.trust.signed ? 'key move' : 'install-hooks';
  const jobs = strandedJobs(former, now, `Run “amigos ${command}” ${whereIs(to.root)}.`);
  const problems = hasMoved ? moveProblems(former, to, now) : [];
  const notices = hasMoved && problems.length === 0 ? [`${describeMove(place, to)}.`] : [];
  if (atBase.trust.signed) return { root: to.root, problems: problems.length > 0 ? problems : jobs, notices };
  return {
    root: to.root,
    problems,
    notices: [...notices, ...jobs.map((job) => `${job.file}: ${job.message} ${job.fix}`)],
  };
}

/**
 * Follows every workspace from before a change to where it is now. What is protected depends on the earlier
 * revisions alone. `own` is the root in which the command runs, if there is one.
 */
export function accountFor(change: Change, own: string | undefined): Account {
  const { forks, base } = change;
  const reaches = reachOf(change);
  const matters = (place: Place): boolean => own === undefined || own === place.root || reaches(place);
  const account: Account = { subjects: new Map(), problems: [], notices: [] };
  const followed = new Set<string>();

  for (const { revision } of forks) {
    const taken = new Set<Place>();
    for (const place of withRecords(revision).filter(matters)) {
      const records = revision.recordsDespiteSettings(place.root);
      // The base may have moved or ended it since the branch began.
      const there = base?.revision.successorOf(place, revision);
      const atBase = (there && base?.revision.recordsDespiteSettings(there.root)) ?? records;
      const { root, problems, notices } = fateOf({ revision, place, records, atBase }, change, taken);
      account.problems.push(...problems);
      account.notices.push(...notices);
      followed.add(place.root).add(there?.root ?? place.root);
      if (root === undefined) continue;
      const known = account.subjects.get(root);
      account.subjects.set(root, { forks: [...(known?.forks ?? []), records], base: known?.base ?? atBase });
    }
  }

  const newAtBase = (base ? withRecords(base.revision) : []).filter(matters).map(({ root }) => root);
  const unprotected =
    own === undefined ? (account.subjects.size > 0 ? [] : change.now.places) : [{ root: own }];
  for (const root of [...newAtBase, ...unprotected.map((place) => place.root)]) {
    const isVacated = followed.has(root) && !change.now.places.some((place) => place.root === root);
    if (account.subjects.has(root) || isVacated) continue;
    account.subjects.set(root, {
      forks: forks.map(({ revision }) => revision.recordsDespiteSettings(root)),
      base: base?.revision.recordsDespiteSettings(root),
    });
  }
  return account;
}

import { Failure } from '../../../shared/contract/failure';
import type { Problem, TaskKind, Verdict } from '../../../shared/lock/problem';
import { plural } from '../../../shared/text/plural';
import { POINTER_FILE } from '../../workspace/locate';
import {
  droppedOnTheWay,
  editedBeforeLock,
  freshStarts,
  lostRecords,
  returnedPendingTags,
  takenOnTrust,
  unsignedSince,
  type Records,
} from './history';
import { judgeFeatures, type Survey } from './judge-features';
import { isExported, readLedgers } from './ledger';
import { Repository } from './repository';
import { isWithin } from './site';
import { gateProblems, openGate } from './state';
import { changesSince, outOfKind } from './task-kind';
import { diskTree, joinPath, type Tree } from './tree';

export interface VerifyOptions {
  staged?: boolean;
  base?: string;
  kind?: TaskKind;
}

type Findings = Pick<Verdict, 'problems' | 'notices' | 'review'>;

export function readRecords(tree: Tree): Records {
  const gate = openGate(tree);
  return { ...gate, ledgers: readLedgers(gate.site, gate.trust) };
}

function some(files: string[]): string {
  return files.slice(0, 3).join(', ') + (files.length > 3 ? ` and ${files.length - 3} more` : '');
}

function storyless({ site, ledgers }: Records, { homes }: Survey): Problem[] {
  const stories = new Set(site.tree.list(joinPath(site.specs, 'stories')).files);
  return [...homes].flatMap(([story, file]): Problem | [] => {
    if (stories.has(`${story}.yaml`)) return [];
    const message = `The story “${ledgers.get(story)?.locked?.snapshot.title}” that this feature points to is deleted.`;
    const fix = `Bring it back from git, or rebuild it from its approval with “amigos restore ${story}”.`;
    return { kind: 'orphaned', file, line: 1, story, scenario: null, message, fix };
  });
}

function unlockedFile(file: string): Problem {
  const message = 'The gate is strict, so every feature file must belong to a story.';
  const fix = `Ask an approver to run “amigos lock ${file}”, or delete it.`;
  return { kind: 'unlocked', file, line: 1, story: null, scenario: null, message, fix };
}

function noticesOf({ trust, ledgers }: Records, { homes, reworded, pending }: Survey): string[] {
  const waiting = [...ledgers.values()].filter((ledger) => ledger.approved && !isExported(ledger));
  const renamed = [...homes].filter(([story, file]) => ledgers.get(story)?.locked?.file !== file);
  const skipped = [...pending.values()].flat().length;
  return [
    !trust.signed &&
      ledgers.size > 0 &&
      'The locks are unsigned, so anybody could renew them. “amigos key new” signs them.',
    waiting.length > 0 &&
      `Approved but not exported yet: ${some(waiting.map(({ story }) => story))}. Run “amigos export”.`,
    skipped > 0 && `${plural(skipped, 'scenario still carries', 'scenarios still carry')} the pending tag.`,
    renamed.length > 0 && `Renamed or moved since approval: ${some(renamed.map(([, file]) => file))}.`,
    reworded.length > 0 &&
      `A title, description or rule name, which no hash covers, differs in ${some(reworded)}.`,
  ].filter((notice) => notice !== false);
}

/** The commits that the work stands on: two in the middle of a merge. */
function parentsOf(repository: Repository): string[] {
  return ['HEAD', 'MERGE_HEAD'].flatMap((ref) => repository.commitOf(ref) ?? []);
}

/** Without a base, the last commit still shows what a change takes away. */
function sinceLastCommit(repository: Repository, now: Records, survey: Survey, staged: boolean): Problem[] {
  const earlier = parentsOf(repository).flatMap((commit) => {
    try {
      return readRecords(repository.at(commit));
    } catch (error) {
      // Settings that were committed broken must be open to repair.
      if (error instanceof Failure && error.code === 'invalid-file') return [];
      throw error;
    }
  });
  // In a merge, one parent may simply be behind the other.
  const [last, other] = earlier;
  const pending = last && !other ? returnedPendingTags(last, now, survey) : [];
  if (!staged) return pending;
  return [...earlier.flatMap((one) => lostRecords(one, now)), ...freshStarts(now, earlier), ...pending];
}

function sinceBase(
  repository: Repository,
  now: Records,
  survey: Survey,
  { base: ref, kind, staged = false }: VerifyOptions & { base: string },
): Findings {
  const commit = repository.commitOf(ref);
  if (!commit) throw new Failure('unknown-ref', `Git knows no commit “${ref}”. Fetch it first.`);
  const forkPoints = repository.forkPoints(commit, parentsOf(repository));
  if (!forkPoints[0]) {
    const message = `This branch shares no history with ${ref}. If the clone is shallow, run “git fetch --unshallow”.`;
    throw new Failure('no-merge-base', message);
  }
  const base = readRecords(repository.at(commit));
  const forks = forkPoints.map((fork) => (fork === commit ? base : readRecords(repository.at(fork))));
  // The base's path groups decide, so a branch cannot regroup its own files.
  const changes = changesSince(repository, forkPoints[0], base.site, now.site.tree, staged);
  const lockedFiles = new Set([
    ...survey.homes.values(),
    ...forks.flatMap(({ ledgers }) => [...ledgers.values()].map(({ locked }) => locked?.file)),
  ]);
  const isApproved = (file: string): boolean =>
    lockedFiles.has(file) ||
    file === POINTER_FILE ||
    (isWithin(now.site.specs, file) && !file.endsWith('.feature'));
  const lost = forks.flatMap((fork) => lostRecords(fork, now));
  return {
    problems: [
      ...lost,
      ...(base.trust.signed ? unsignedSince(base, forks, now, ref) : []),
      ...forks.flatMap((fork) => returnedPendingTags(fork, now, survey)),
      ...(lost.length > 0 ? [] : editedBeforeLock(base, now, new Set(changes.map(({ file }) => file)), ref)),
      ...(kind ? outOfKind(kind, changes, isApproved) : []),
    ],
    notices: [
      ...(base.trust.signed ? [] : takenOnTrust(base, forks, now, ref)),
      ...(lost.length > 0 ? [] : droppedOnTheWay(repository, commit, now)),
    ],
    review: changes
      .filter(({ group }) => group === 'steps')
      .map(({ file, added, removed }) => ({ file, added, removed })),
  };
}

function withoutRepeats(problems: Problem[]): Problem[] {
  const key = ({ kind, file, line, scenario }: Problem): string =>
    JSON.stringify([kind, file, line, scenario]);
  return [...new Map(problems.map((problem) => [key(problem), problem])).values()];
}

/** The gate. It recomputes everything from the records and the feature files. */
export function verify(root: string, { staged = false, base, kind }: VerifyOptions = {}): Verdict {
  if (kind && base === undefined)
    throw new Failure('usage', 'A kind of task is judged against a base. Add --base REF.');
  const repository = Repository.around(root);
  if (!repository && (staged || base !== undefined))
    throw new Failure(
      'no-repository',
      `${staged ? '--staged' : '--base'} needs a git repository, and this is none.`,
    );

  const now = readRecords(staged && repository ? repository.index() : diskTree(root));
  const survey = judgeFeatures(now.site, now.ledgers);
  const ledgers = [...now.ledgers.values()];
  const since =
    repository && base !== undefined ? sinceBase(repository, now, survey, { base, kind, staged }) : undefined;
  const problems = withoutRepeats([
    ...gateProblems(now),
    ...ledgers.flatMap((ledger) => ledger.problems),
    ...survey.problems,
    ...storyless(now, survey),
    ...(now.site.gate.strict ? survey.unlocked.map(unlockedFile) : []),
    ...(repository && !since && (staged || survey.pending.size > 0)
      ? sinceLastCommit(repository, now, survey, staged)
      : []),
    ...(since?.problems ?? []),
  ]);
  const live = ledgers.flatMap(({ locked }) => (locked && !locked.retired ? locked : []));
  return {
    ok: problems.length === 0,
    scenarios: live.reduce((sum, { snapshot }) => sum + snapshot.scenarios.length, 0),
    stories: live.length,
    signed: now.trust.signed,
    problems,
    notices: [...noticesOf(now, survey), ...(since?.notices ?? [])],
    review: since?.review ?? [],
  };
}

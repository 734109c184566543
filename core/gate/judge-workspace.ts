import { isMarkdownFeature } from '../../shared/gherkin/feature-name';
import type { Problem, TaskKind, Verdict } from '../../shared/lock/problem';
import { plural } from '../../shared/text/plural';
import { POINTER_FILE } from '../workspace/locate';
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
import { isWithin } from './layout';
import { isExported } from './ledger';
import type { Repository } from './repository';
import { gateProblems } from './state';
import { changesSince, outOfKind } from './task-kind';
import { joinPath } from './tree';

export type Findings = Pick<Verdict, 'problems' | 'notices' | 'review'>;

/** What a workspace is compared with, beyond its own records. */
export type Against = (survey: Survey) => Partial<Findings>;

/** One workspace at a base, and where the branch parted from that. */
export interface Base {
  ref: string;
  commit: string;
  forkPoint: string;
  base: Records;
  forks: Records[];
}

export function some(files: string[]): string {
  return files.slice(0, 3).join(', ') + (files.length > 3 ? ` and ${files.length - 3} more` : '');
}

function storyless({ layout, ledgers }: Records, { homes }: Survey): Problem[] {
  const stories = new Set(layout.tree.list(joinPath(layout.specs, 'stories')).files);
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

/** Markdown counts once a team has locked some, so that no gate which passed before it could be locked starts to fail. */
function heldStrictly({ homes, unlocked }: Survey): string[] {
  const locksMarkdown = [...homes.values()].some(isMarkdownFeature);
  return unlocked.filter((file) => locksMarkdown || !isMarkdownFeature(file));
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

/** In a merge, one parent may simply be behind the other. */
export function pendingSince([last, other]: Records[], now: Records, survey: Survey): Problem[] {
  return last && !other ? returnedPendingTags(last, now, survey) : [];
}

/** Without a base, the last commit still shows what a change takes away. */
export function againstParents(parents: Records[], now: Records): Against {
  return (survey) => ({
    problems: [
      ...parents.flatMap((one) => lostRecords(one, now)),
      ...freshStarts(now, parents),
      ...pendingSince(parents, now, survey),
    ],
  });
}

export function againstBase(
  repository: Repository,
  { ref, commit, forkPoint, base, forks }: Base,
  now: Records,
  { kind, staged = false }: { kind?: TaskKind; staged?: boolean },
): Against {
  return (survey) => {
    // The base's path groups decide, so a branch cannot regroup its own files.
    const changes = changesSince(repository, forkPoint, base.layout, now.layout.tree, staged);
    const lockedFiles = new Set([
      ...survey.homes.values(),
      ...forks.flatMap(({ ledgers }) => [...ledgers.values()].map(({ locked }) => locked?.file)),
    ]);
    const isApproved = (file: string): boolean =>
      lockedFiles.has(file) ||
      file === POINTER_FILE ||
      (isWithin(now.layout.specs, file) && !file.endsWith('.feature'));
    const lost = forks.flatMap((fork) => lostRecords(fork, now));
    return {
      problems: [
        ...lost,
        ...(base.trust.signed ? unsignedSince(base, forks, now, ref) : []),
        ...forks.flatMap((fork) => returnedPendingTags(fork, now, survey)),
        ...(lost.length > 0
          ? []
          : editedBeforeLock(base, now, new Set(changes.map(({ file }) => file)), ref)),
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
  };
}

/** A file cannot be restored or amended while its newest approval waits for a signature. */
function behindItsCause(problem: Problem, { ledgers }: Records): Problem {
  const cause = ledgers.get(problem.story ?? '')?.problems.find(({ remedy }) => remedy === 'sign');
  return cause ? { ...problem, fix: cause.fix } : problem;
}

export function withoutRepeats(problems: Problem[]): Problem[] {
  const key = ({ kind, file, line, scenario }: Problem): string =>
    JSON.stringify([kind, file, line, scenario]);
  return [...new Map(problems.map((problem) => [key(problem), problem])).values()];
}

/** Recomputes everything about one workspace from its records and its feature files. */
export function judgeWorkspace(now: Records, against: Against): Verdict {
  const survey = judgeFeatures(now.layout, now.ledgers);
  const ledgers = [...now.ledgers.values()];
  const since = against(survey);
  const problems = withoutRepeats([
    ...gateProblems(now),
    ...ledgers.flatMap((ledger) => ledger.problems),
    ...survey.problems.map((problem) => behindItsCause(problem, now)),
    ...storyless(now, survey),
    ...(now.layout.gate.strict ? heldStrictly(survey).map(unlockedFile) : []),
    ...(since.problems ?? []),
  ]);
  const live = ledgers.flatMap(({ locked }) => (locked && !locked.retired ? locked : []));
  return {
    ok: problems.length === 0,
    scenarios: live.reduce((sum, { snapshot }) => sum + snapshot.scenarios.length, 0),
    stories: live.length,
    signed: now.trust.signed,
    problems,
    notices: [...noticesOf(now, survey), ...(since.notices ?? [])],
    review: since.review ?? [],
  };
}

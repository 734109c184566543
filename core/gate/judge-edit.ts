import { failureOf } from '../../shared/contract/failure';
import { isFeatureName, isSameSyntax } from '../../shared/gherkin/feature-name';
import { idTagsIn, scenarioIdsIn } from '../../shared/gherkin/id-tags';
import type { Problem } from '../../shared/lock/problem';
import { featureFile, readFeatureFile, storiesNamedBy, type FeatureFile } from './feature-file';
import { judgeStranger } from './judge-features';
import { drift, judgeFile, pendingAgain } from './judge-file';
import { isFeaturePath, readLayout, type Layout } from './layout';
import { hasRecords, readLedger, type Ledger } from './ledger';
import { damaged } from './record';
import { diskTree } from './tree';

function introduced(before: Problem[], after: Problem[]): Problem[] {
  const key = (problem: Problem): string => JSON.stringify([problem.kind, problem.scenario, problem.after]);
  const known = before.filter(({ kind }) => kind !== 'unparsable' && kind !== 'conflict').map(key);
  return after.filter((problem) => {
    const at = known.indexOf(key(problem));
    return at < 0 || known.splice(at, 1).length === 0;
  });
}

function judgeVersions(layout: Layout, file: string, was?: FeatureFile, now?: FeatureFile): Problem[] {
  const ledgerOf = (story: string): Ledger | undefined => [readLedger(layout, story)].find(hasRecords);
  const stories = new Set([was, now].flatMap((found) => (found ? storiesNamedBy(found) : [])));
  const ledger = [...stories].map(ledgerOf).find(Boolean);
  if (
    !isFeaturePath(layout, file) &&
    (ledger?.locked ?? ledger?.approved)?.file !== file &&
    !ledger?.problems.length
  )
    return [];
  if (ledger?.problems.length) return ledger.problems;

  const locked = ledger?.locked;
  if (!locked) {
    // Id tags without a lock mean that the lock was deleted, which must not free the file.
    const guarded = [was, now].filter((found) => found && scenarioIdsIn(idTagsIn(found.text)).length > 0);
    return guarded.flatMap((found) => (found ? judgeStranger(found, ledgerOf) : [])).slice(0, 1);
  }
  const original = locked.file === file ? undefined : readFeatureFile(layout.tree, locked.file);
  if (
    locked.retired ||
    !isSameSyntax(file, locked.file) ||
    (original && storiesNamedBy(original).includes(locked.story))
  )
    return now ? judgeStranger(now, ledgerOf) : [];

  if (!now) {
    const message = `This file holds the locked scenarios of “${locked.snapshot.title}”.`;
    return [drift('removed', locked.story, { file, line: null, scenario: null, message })];
  }
  const problems = judgeFile(locked, now, layout.gate);
  if (!was || problems.some(({ kind }) => kind === 'unparsable')) return problems;
  return [
    ...(problems.length > 0 ? introduced(judgeFile(locked, was, layout.gate), problems) : []),
    ...pendingAgain({ locked, found: now }, { locked, found: was }, layout.gate),
  ];
}

/**
 * The problems that one edit of one feature file would bring; null stands for no file.
 * It reads only that story's records, so its cost does not grow with the repository.
 */
export function judgeEdit(
  root: string,
  file: string,
  before: string | null,
  after: string | null,
): Problem[] {
  if (!isFeatureName(file) || idTagsIn(`${before}\n${after}`).length === 0) return [];
  try {
    const [was, now] = [before, after].map((text) => (text === null ? undefined : featureFile(file, text)));
    return judgeVersions(readLayout(diskTree(root)), file, was, now);
  } catch (error) {
    const { message, place } = failureOf(error);
    return [
      {
        ...damaged(place?.file ?? file, message),
        fix: 'The gate cannot judge an edit until this is mended.',
      },
    ];
  }
}

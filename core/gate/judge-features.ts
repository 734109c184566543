import path from 'node:path';
import { isMarkdownFeature, isSameSyntax } from '../../shared/gherkin/feature-name';
import { idTagsIn, scenarioIdsIn, scenarioTag, storyIdsIn, storyTag } from '../../shared/gherkin/id-tags';
import { tagsOf } from '../../shared/gherkin/walk';
import type { Approved } from '../../shared/lock/approval';
import type { Problem } from '../../shared/lock/problem';
import { decodeText } from '../../shared/text/decode-text';
import { readFeatureFile, storiesNamedBy, type FeatureFile } from './feature-file';
import { conflictOf, drift, judgeFile, missing, staysWrong, stillPending } from './judge-file';
import { freeProse } from './judge-prose';
import { isFeaturePath, type Layout } from './layout';
import { isExported, type Ledger } from './ledger';
import { featureFilesUnder, filesUnder, type Tree } from './tree';

export interface Survey {
  problems: Problem[];
  /** Each locked story's feature file, where it has one. */
  homes: Map<string, string>;
  /** The files that belong to no story. */
  unlocked: string[];
  /** The files whose prose differs from the approval's, where the gate does not hold it. */
  reworded: string[];
  /** By story: the scenarios that carry the pending tag. */
  pending: Map<string, string[]>;
}

/** Whether a path leads to a file without passing a link, which runners may not follow. */
function isPlain(tree: Tree, place: string, as: 'files' | 'folders' = 'files'): boolean {
  const parent = path.posix.dirname(place);
  return (
    tree.list(parent)[as].includes(path.posix.basename(place)) &&
    (parent === '.' || isPlain(tree, parent, 'folders'))
  );
}

/** A locked story's file: at the approved path, or else the first in the features folder that names the story. */
export function findHome(
  layout: Layout,
  { story, file }: Pick<Approved, 'story' | 'file'>,
  candidates = (): string[] => featureFilesUnder(layout.tree, layout.features),
): FeatureFile | undefined {
  const approved = readFeatureFile(layout.tree, file);
  if (approved && storiesNamedBy(approved).includes(story)) return approved;
  const others = candidates().filter((other) => isSameSyntax(other, file));
  layout.tree.expect?.(others);
  for (const other of others) {
    const found = layout.tree.read(other)?.includes(storyTag(story)) && readFeatureFile(layout.tree, other);
    if (found && storiesNamedBy(found).includes(story)) return found;
  }
  return approved;
}

/** `findHome` for many stories, which share one look through the folder. */
export function homeFinder(
  layout: Layout,
): (terms: Pick<Approved, 'story' | 'file'>) => FeatureFile | undefined {
  let naming: Map<string, string[]> | undefined;
  const filesNaming = (story: string): string[] => {
    if (!naming) {
      naming = new Map();
      const files = featureFilesUnder(layout.tree, layout.features);
      layout.tree.expect?.(files);
      for (const file of files)
        for (const id of storyIdsIn(idTagsIn(String(layout.tree.read(file)))))
          naming.set(id, [...(naming.get(id) ?? []), file]);
    }
    return naming.get(story) ?? [];
  };
  return (terms) => findHome(layout, terms, () => filesNaming(terms.story));
}

/** What is wrong with a file that is no locked story's own, going by the stories that it names. */
export function judgeStranger(
  found: FeatureFile,
  ledgerOf: (story: string) => Ledger | undefined,
): Problem[] {
  const { file, feature } = found;
  const stories = storiesNamedBy(found);
  const ledger = stories.map(ledgerOf).find(Boolean);
  const at = { file, line: feature?.location.line ?? 1, scenario: null };
  const ids = found.scenarios.flatMap(({ scenario }) => scenarioIdsIn(tagsOf(scenario)));
  // Markdown is often only documentation: a page that shows a plain file's scenarios, or has tags of its own, is free.
  const home = ledger?.approved?.file;
  if (isMarkdownFeature(file) && (home ? !isMarkdownFeature(home) : ids.length === 0)) return [];
  if (!ledger) {
    if (!feature || stories.length + ids.length === 0) return [];
    const message = stories[0]
      ? `${storyTag(stories[0])} points to no approved story.`
      : `Its scenarios have ids, such as ${scenarioTag(ids[0] ?? '')}, but the feature names no story.`;
    const fix =
      'If its approvals were deleted, bring them back from git. If it never had any, remove the id tags.';
    return [{ kind: 'orphaned', ...at, story: stories[0] ?? null, message, fix }];
  }
  const { story, locked } = ledger;
  if (ledger.problems.length > 0 || (!feature && found.faults.length === 0)) return [];
  if (!locked) {
    const message = 'This feature’s story is approved, but its lock is missing.';
    const fix = `Bring the lock back from git, or run “amigos export ${story}”.`;
    return [{ kind: 'damaged', ...at, story, message, fix }];
  }
  const message = `“${locked.snapshot.title}” ${locked.retired ? 'is retired' : 'has a feature file already'}.`;
  const kind = locked.retired ? 'unapproved' : 'duplicated';
  return [{ kind, ...at, story, message, fix: 'Delete this file, or remove its id tags.' }];
}

/** The files anywhere in the workspace that look like feature files, by the id tags that they hold. */
function strayTags({ tree }: Layout, absent: Problem[]): Map<string, string[]> {
  const stem = (file: string): string => path.posix.basename(file).replace(/\..*/, '');
  const stems = new Set(absent.map(({ file }) => stem(file)));
  const files = filesUnder(tree, '.', (name) => name === '.git' || name === 'node_modules').filter(
    (file) => /\.feature/i.test(file) || (stems.has(stem(file)) && !file.endsWith('.md')),
  );
  tree.expect?.(files);
  const holders = new Map<string, string[]>();
  for (const file of files) {
    for (const tag of idTagsIn(String(tree.read(file))))
      holders.set(tag, [...(holders.get(tag) ?? []), file]);
  }
  return holders;
}

/** Tells a scenario that was moved from one that was deleted. */
function traceRemoved(layout: Layout, problems: Problem[]): void {
  const absent = problems.filter(({ kind, scenario }) => kind === 'removed' && scenario);
  const holders = absent.length > 0 ? strayTags(layout, absent) : undefined;
  for (const problem of absent) {
    const now = holders?.get(scenarioTag(problem.scenario ?? ''))?.find((file) => file !== problem.file);
    if (!now) continue;
    const where = isFeaturePath(layout, now)
      ? 'away from its feature'
      : `where runners of ${layout.features}/ do not look`;
    problem.kind = 'moved';
    problem.message = problem.message.replace(
      / is gone(, with its file)?\.$/,
      () => ` is now in ${now}, ${where}.`,
    );
    problem.fix = 'Move it back.';
    delete problem.before;
  }
}

function homeless(locked: Approved): Problem[] {
  const { story, file, snapshot, conflicts } = locked;
  const message = `The feature file of “${snapshot.title}” is gone.`;
  if (snapshot.scenarios.length === 0)
    return [drift('removed', story, { file, line: null, scenario: null, message })];
  return snapshot.scenarios.map((entry) =>
    (conflicts.includes(entry.id) ? conflictOf : missing)(locked, entry),
  );
}

/** Where a file says already what a newer approval does, only the export is missing. */
function judgeHome(
  ledger: Ledger | undefined,
  locked: Approved,
  found: FeatureFile,
  { gate }: Layout,
): Problem[] {
  const problems = judgeFile(locked, found, gate);
  if (problems.length === 0 || !ledger?.approved || isExported(ledger)) return problems;
  const isStillWrong = staysWrong(ledger.approved, found, gate);
  const message = 'This change is approved, but not exported yet.';
  const fix = `Run “amigos export ${locked.story}”.`;
  return problems.map((problem) =>
    problem.kind === 'conflict' || isStillWrong(problem) ? problem : { ...problem, message, fix },
  );
}

/** Holds every feature file to the ledgers, parsing one at a time so that memory stays flat. With `only`, other stories' files are passed over. */
export function judgeFeatures(layout: Layout, ledgers: Map<string, Ledger>, only?: string): Survey {
  const { tree, gate } = layout;
  const survey: Survey = { problems: [], homes: new Map(), unlocked: [], reworded: [], pending: new Map() };
  const live = [...ledgers.values()].flatMap(({ locked }) => (locked && !locked.retired ? locked : []));
  const files = new Set(featureFilesUnder(tree, layout.features));
  for (const { file } of live) if (!files.has(file) && isPlain(tree, file)) files.add(file);
  tree.expect?.([...files]);

  const settle = (locked: Approved, found: FeatureFile): void => {
    files.delete(found.file);
    survey.homes.set(locked.story, found.file);
    // Against damaged approvals, a difference says nothing.
    const ledger = ledgers.get(locked.story);
    if (ledger?.problems.some(({ kind }) => kind === 'damaged')) return;
    survey.problems.push(...judgeHome(ledger, locked, found, layout));
    if (freeProse(locked, found, gate).length > 0) survey.reworded.push(found.file);
    const pending = stillPending(locked, found, gate);
    if (pending.length > 0) survey.pending.set(locked.story, pending);
  };
  const atApprovedPath = ({ file }: Approved): FeatureFile | undefined =>
    files.has(file) ? readFeatureFile(tree, file) : undefined;
  const isTagged = (file: string): boolean =>
    idTagsIn(decodeText(tree.read(file) ?? Buffer.of()).text).some((tag) => !only || tag === storyTag(only));

  const waiting = new Map<string, Approved>();
  for (const locked of live) {
    const found = atApprovedPath(locked);
    if (found && storiesNamedBy(found).includes(locked.story)) settle(locked, found);
    else waiting.set(locked.story, locked);
  }
  const tagged = new Set([...files].filter(isTagged));
  for (const file of waiting.size > 0 ? tagged : []) {
    const found = readFeatureFile(tree, file);
    const locked = found && storiesNamedBy(found).flatMap((story) => waiting.get(story) ?? [])[0];
    if (!locked || !isSameSyntax(file, locked.file)) continue;
    waiting.delete(locked.story);
    settle(locked, found);
  }
  for (const locked of waiting.values()) {
    const found = atApprovedPath(locked);
    if (found) settle(locked, found);
    else survey.problems.push(...homeless(locked));
  }
  for (const file of files) {
    const found = tagged.has(file) ? readFeatureFile(tree, file) : undefined;
    const problems = found ? judgeStranger(found, (story) => ledgers.get(story)) : [];
    survey.problems.push(...(found ? nameCopies(found, problems, live) : []));
    const isClaimed = found && storiesNamedBy(found).some((story) => ledgers.has(story));
    if (problems.length === 0 && !isClaimed) survey.unlocked.push(file);
  }
  traceRemoved(layout, survey.problems);
  return survey;
}

/** Where a stranger holds locked scenarios, each is reported in place of the file. */
function nameCopies({ file, scenarios }: FeatureFile, problems: Problem[], live: Approved[]): Problem[] {
  if (problems.length === 0) return [];
  const copies = scenarios.flatMap(({ scenario }) =>
    scenarioIdsIn(tagsOf(scenario)).flatMap((id): Problem | [] => {
      const owner = live.find(({ snapshot }) => snapshot.scenarios.some((entry) => entry.id === id));
      if (!owner) return [];
      const message = `“${scenario.name}” has the id of a scenario that belongs in ${owner.file}.`;
      const at = { file, line: scenario.location.line, story: owner.story, scenario: id };
      return { kind: 'duplicated', ...at, message, fix: 'Delete it here, or remove the id tags.' };
    }),
  );
  return copies.length > 0 && copies.length === scenarios.length ? copies : [...problems, ...copies];
}

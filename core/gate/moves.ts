import path from 'node:path';
import { storyTag } from '../../shared/gherkin/id-tags';
import { GATE_SCRIPT } from '../../shared/hooks/set-up';
import type { Problem, ProblemKind } from '../../shared/lock/problem';
import { blocksIn } from '../files/marked-block';
import { POINTER_FILE, SETTINGS_FILE } from '../workspace/locate';
import { newDecisions, type Records } from './history';
import { approversFolder } from './layout';
import { readSealed } from './record';
import type { Repository } from './repository';
import { isSamePlace, type Place, type Revision } from './revision';
import { GITHUB_WORKFLOWS, GITLAB_FILE } from './set-up-files';
import { filesUnder, joinPath, type Tree } from './tree';
import { isDecision, signerOf, type Decision, type DecisionBody } from './trust';

/** A workspace as it stood before a change. The problems here name their files from the repository's top. */
export interface Former {
  revision: Revision;
  place: Place;
  records: Records;
  /** Its records at the base, whose approvers decide. */
  atBase: Records;
}

function problemAt(kind: ProblemKind, file: string, message: string, fix: string): Problem {
  return { kind, file, line: null, story: null, scenario: null, message, fix };
}

export function folderName(folder: string): string {
  return folder === '.' ? 'the repository’s top' : `${folder}/`;
}

export function whereIs(folder: string): string {
  return `${folder === '.' ? 'at' : 'in'} ${folderName(folder)}`;
}

export function describeMove(from: Place, to: Place): string {
  return from.root === to.root
    ? `The specs folder has moved from ${folderName(from.specs)} to ${folderName(to.specs)}`
    : `The workspace has moved from ${folderName(from.root)} to ${folderName(to.root)}`;
}

/** Only a new signature counts, or one move would allow every later one to the same place. */
export function isMoveSigned(before: Records, now: Records, place: Place): boolean {
  const last = newDecisions(now, [before]).findLast((one) => one.place && one.root === now.trust.root);
  return last?.place !== undefined && isSamePlace(last.place, place);
}

/** A feature file that stays behind would still be run, and no longer be held to anything. */
function leftBehind({ place, records }: Former, to: Place, now: Revision): Problem[] {
  const { features } = now.records(to.root).layout;
  const own = new Set(filesUnder(now.tree, path.posix.join(to.root, features)));
  return [...records.ledgers.values()].flatMap(({ story, locked }) => {
    const file = locked && joinPath(place.root, locked.file);
    if (!file || own.has(file) || !now.tree.read(file)?.includes(storyTag(story))) return [];
    const message = `This file of “${locked.snapshot.title}” stayed behind when its workspace moved.`;
    return problemAt('duplicated', file, message, 'Move it along, or delete it.');
  });
}

export function moveProblems(former: Former, to: Place, now: Revision): Problem[] {
  const { place, records, atBase } = former;
  const left = place.root === to.root ? [] : leftBehind(former, to, now);
  if (!atBase.trust.signed || isMoveSigned(records, now.records(to.root), to)) return left;
  const message = `${describeMove(place, to)}, and no approver signed that.`;
  const fix = `Move it back, or ask an approver to run “amigos key move” ${whereIs(to.root)}.`;
  return [problemAt('moved', joinPath(to.specs, SETTINGS_FILE), message, fix), ...left];
}

/** Whether an approver allowed the end, in a record that went with the workspace or stands at the base. */
export function isEndSigned({ place, atBase }: Former, repository: Repository): boolean {
  const { trust, ledgers } = atBase;
  const folder = approversFolder(place.specs);
  const past = repository.from('.').everAdded(folder);
  const isCurrent = (decision: Decision | undefined): boolean => {
    if (!decision?.ends || decision.root !== trust.root || !signerOf(trust, decision)) return false;
    const ended = new Set(decision.ends);
    return (
      trust.decisions.every(
        ({ digest, sequence }) => digest === decision.digest || sequence < decision.sequence,
      ) &&
      [...ledgers.values()].every(({ approvals }) => [...approvals.keys()].every((one) => ended.has(one)))
    );
  };
  const files = filesUnder(past, folder);
  past.expect?.(files);
  return files.some((file) => isCurrent(readSealed<DecisionBody>(past, file, null, isDecision).value));
}

export function endProblem({ revision, place, atBase }: Former): Problem {
  const pointer = joinPath(place.root, POINTER_FILE);
  const first = atBase.trust.signed ? '' : ' It has no approver yet, so merge a first key before that.';
  const command = atBase.trust.signed ? 'key move' : 'install-hooks';
  return problemAt(
    'rolled-back',
    revision.tree.read(pointer) ? pointer : joinPath(place.specs, SETTINGS_FILE),
    `The workspace ${whereIs(place.root)} is gone, or can no longer be found, and no approver ended it.`,
    `Bring it back from git. If its specs folder was renamed, name the new one in ${pointer} and run “amigos ${command}”. To end it, an approver runs “amigos key end” there and commits that, before it is deleted.${first}`,
  );
}

/** The scripts that a CI file's jobs take from the base. */
function scriptsIn(tree: Tree, file: string): string[] {
  const unquote = (word = '.'): string => word.replace(/^'(.*)'$/, '$1').replaceAll(`'\\''`, `'`);
  return blocksIn(String(tree.read(file) ?? '')).flatMap((block) => {
    const [, folder, script] = /^(?: *cd (.+)\n)? *script=(.+)$/m.exec(block) ?? [];
    return script ? path.posix.join(unquote(folder), unquote(script)) : [];
  });
}

/** A job that finds no script at the base runs the one that a branch brings. */
export function strandedJobs({ revision, place }: Former, now: Revision, fix: string): Problem[] {
  const script = joinPath(place.specs, GATE_SCRIPT);
  const has = ({ tree }: Revision): boolean => tree.list(place.specs).files.includes(GATE_SCRIPT);
  if (has(now) || !has(revision)) return [];
  const message = `This job runs ${script}, which is no longer there, so later changes could bring their own judge.`;
  return [GITLAB_FILE, ...filesUnder(now.tree, GITHUB_WORKFLOWS)]
    .filter((file) => scriptsIn(now.tree, file).includes(script))
    .map((file) => problemAt('moved', file, message, fix));
}

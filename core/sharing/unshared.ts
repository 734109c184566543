import { existsSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import type { ChangedFile, LeftFile } from '../../shared/api/sharing';
import { isWithin, locksFolder, staysInside } from '../gate/layout';
import { objectsNamed, readObjects } from '../git/objects';
import { ask, git, runGit } from '../git/git';
import { listFiles } from '../git/list-files';
import { prefixOf } from '../git/refs';
import type { HookTarget } from '../hooks/install/target';
import { POINTER_FILE } from '../workspace/locate';
import type { Workspace } from '../workspace/workspace';
import { formerSite } from './former-place';
import { changedBy, SET_ASIDE, setUpPlaces } from './set-up-part';

const OWN_FOLDERS = /^(stories|attachments|briefs|hand-off|locks|approvers|evidence|faults|templates)\//;
const OWN_FILES = /^([^/]+\.(json|md)|gate\.cjs|\.gitattributes|\.gitignore)$/;
// What a team rightly ignores, such as an editor's backups, has other names.
const WRITTEN_KINDS = /(^|\/)[^./][^/]*\.(json|yaml|md|cjs|feature)$|\/attachments\/\w+\/[^./][^/]*\.\w+$/;

export interface Change extends Omit<ChangedFile, 'label'> {
  isUntracked: boolean;
  /** What it sets up, if it is a team's file in which the app writes a part. */
  setsUp?: string;
}

/** Paths are relative to the workspace's root, and may lead up to the top of the repository. */
export interface Unshared {
  changes: Change[];
  left: LeftFile[];
}

const literal = (place: string): string => `:(literal)${place}`;
const entriesOf = (output: string): string[] => output.split('\0').filter(Boolean);

/** Every path that an approval names. Git reads them, since a large backlog would hold this process up. */
async function approvedFiles({ root, specs }: Workspace): Promise<Set<string>> {
  const plain = ['--no-index', '--no-exclude-standard', '--no-color', '--no-line-number', '--no-column'];
  const field = '"file": *"[^"]*\\.feature(\\.md)?"';
  const found = await ask(root, ['grep', ...plain, '-ohE', field, '--', literal(locksFolder(specs))]);
  const files = [...(found ?? '').matchAll(/"([^"]*)"$/gm)].map(([, file = '']) =>
    path.posix.normalize(file),
  );
  return new Set(files.filter(staysInside));
}

// Step code lives beside feature files, and a project's own tests may live in a folder named specs.
function isInSpecs({ specs }: Workspace, file: string): boolean {
  if (file === POINTER_FILE) return true;
  if (!isWithin(specs, file) || file.startsWith('../')) return false;
  const own = path.posix.relative(specs, file);
  return OWN_FOLDERS.test(own) || OWN_FILES.test(own);
}

function changeOf(code: string, exists: boolean): ChangedFile['change'] {
  if (/U|AA|DD/.test(code)) return 'conflicted';
  if (!exists) return 'removed';
  return /[?A]/.test(code) ? 'added' : 'changed';
}

async function ignoredAmong(root: string, files: string[]): Promise<string[]> {
  if (files.length === 0) return [];
  // With the index, git would search all of it for each file.
  const input = files.map((file) => `./${file}`).join('\0');
  const { stdout } = await runGit(root, ['check-ignore', '--no-index', '--stdin', '-z'], { input });
  const matched = entriesOf(stdout.toString()).filter((file) => existsSync(path.join(root, file)));
  const tracked = await objectsNamed(
    root,
    matched.map((file) => `:${file}`),
  );
  return matched.filter((_file, at) => !tracked[at]).map((file) => path.posix.normalize(file));
}

async function authorsOf(root: string, targets: HookTarget[], files: string[]): Promise<Map<string, string>> {
  if (files.length === 0) return new Map();
  const objects = await objectsNamed(
    root,
    files.map((file) => `HEAD:./${file}`),
  );
  const committed = await readObjects(
    root,
    objects.flatMap((object) => object ?? []),
  );
  const isSetAside = (hook: string): boolean => files.includes(hook + SET_ASIDE);
  return new Map(
    files.map((file, at) => {
      if (file.endsWith(SET_ASIDE) || isSetAside(file)) return [file, 'app'];
      const place = path.join(root, file);
      const now = statSync(place, { throwIfNoEntry: false })?.isFile() ? readFileSync(place, 'utf8') : '';
      return [file, changedBy(targets, file, String(committed.get(objects[at] ?? '') ?? ''), now)];
    }),
  );
}

/** What the app wrote and the last commit lacks: the changes that it can commit, and the files that it cannot. */
export async function unshared(workspace: Workspace, target: HookTarget): Promise<Unshared> {
  const { root, specs, features } = workspace;
  const [prefix, approved] = await Promise.all([prefixOf(root), approvedFiles(workspace)]);
  const former = await formerSite(workspace, target);
  const targets = former ? [target, former] : [target];
  const fromRoot = (file: string): string => path.posix.relative(`/${prefix}`, `/${file}`) || '.';
  const setUps = [...new Map(targets.flatMap((each) => [...setUpPlaces(each)]))].map(([place, label]) => ({
    place: fromRoot(place),
    label,
  }));
  const setsUp = (file: string): string | undefined =>
    setUps.find(({ place }) => isWithin(place, file))?.label;
  const isFeature = (file: string): boolean =>
    approved.has(file) || (isWithin(features, file) && file.endsWith('.feature'));
  const moves = former
    ? [
        { from: fromRoot(path.posix.join(former.folder, former.specs)), to: specs },
        ...(former.folder === target.folder ? [] : [{ from: fromRoot(former.folder), to: '.' }]),
      ]
    : [];
  // A file that left the former place goes into the commit if it would at the new one.
  const isMovedAway = (file: string): boolean =>
    moves.some(({ from, to }) => {
      const inner = path.posix.relative(
        path.posix.join('/', prefix, from),
        path.posix.join('/', prefix, file),
      );
      const now = path.posix.join(to, inner);
      return (
        !inner.startsWith('../') &&
        !existsSync(path.join(root, file)) &&
        (isFeature(now) || isInSpecs(workspace, now))
      );
    });

  const places = [specs, POINTER_FILE, ...setUps.map(({ place }) => place)].map(literal);
  const hasStrays = [...approved].some((file) => !isWithin(features, file));
  const status = ['status', '--porcelain', '-z', '-uall', '--no-renames', '--', ...places, literal(features)];
  const [listed, hidden = [], hiddenFeatures] = await Promise.all([
    git(root, [
      ...status,
      ...moves.map(({ from }) => literal(from)),
      ...(hasStrays ? [':(glob)**/*.feature', ':(glob)**/*.feature.md'] : []),
    ]),
    listFiles(root, '--others', '--ignored', '--exclude-standard', '--', ...places),
    ignoredAmong(root, [...approved]),
  ]);
  const codes = new Map(entriesOf(listed).map((entry) => [fromRoot(entry.slice(3)), entry.slice(0, 2)]));
  const ignored = [...new Set([...hidden, ...hiddenFeatures])];
  const authors = await authorsOf(
    root,
    targets,
    [...codes.keys(), ...ignored].filter((file) => setsUp(file)),
  );

  const changes = [...codes].flatMap(([file, code]): Change | [] => {
    const author = authors.get(file);
    const isOwn = author
      ? author === 'app'
      : isFeature(file) || isInSpecs(workspace, file) || isMovedAway(file);
    if (!isOwn || code === 'AD') return [];
    const change = changeOf(code, existsSync(path.join(root, file)));
    return { file, change, isUntracked: code === '??', setsUp: setsUp(file) };
  });
  const isWritten = (file: string): boolean =>
    authors.has(file)
      ? authors.get(file) !== 'team'
      : approved.has(file) || (isInSpecs(workspace, file) && WRITTEN_KINDS.test(file));
  const left = [
    ...[...codes.keys()]
      .filter((file) => authors.get(file) === 'both')
      .map((file): LeftFile => ({ file, cause: 'mixed' })),
    ...ignored.filter(isWritten).map((file): LeftFile => ({ file, cause: 'ignored' })),
  ];
  return { changes, left };
}

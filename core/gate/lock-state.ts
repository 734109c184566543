import { Failure } from '../../shared/contract/failure';
import { isSameSyntax } from '../../shared/gherkin/feature-name';
import { idTagsIn, storyIdsIn } from '../../shared/gherkin/id-tags';
import type { Approved } from '../../shared/lock/approval';
import { differenceOf, isEmpty } from '../../shared/lock/difference';
import type { LockState } from '../../shared/lock/lock-state';
import { asksForAmendment, wordingOf } from '../../shared/lock/wording';
import { isOpen } from '../../shared/story/question';
import type { Story } from '../../shared/story/story';
import { sha256 } from '../files/sha256';
import type { Workspace } from '../workspace/workspace';
import { driftInTheWay } from './drift-in-the-way';
import { readFeatureFile, storiesNamedBy, type FeatureFile } from './feature-file';
import { locksFolder, type Layout } from './layout';
import { hasRecords, isExported, readLedger, type Ledger } from './ledger';
import type { Gate } from './state';
import { diskTree, featureFilesUnder } from './tree';
import { workspaceGate } from './workspace-gate';

const NONE: LockState = { stage: 'none', amending: false, scenarios: [], deferred: [] };

interface Known {
  gate: Gate;
  /** The feature file, where there is one, and a digest of it and of the story's records. */
  files: string[];
  digest: string;
  state: LockState;
}

const known = new WeakMap<Story, Known>();
const scans = new WeakMap<Layout, { validUntil: number; homes: Map<string, string> }>();

/** Where a moved file is now. A long list shares one look through the folder, which is kept to a tenth of its time. */
function movedHome(layout: Layout, story: string): FeatureFile | undefined {
  let scan = scans.get(layout);
  if (!scan || Date.now() >= scan.validUntil) {
    const started = Date.now();
    const entries = featureFilesUnder(layout.tree, layout.features).flatMap((file) =>
      storyIdsIn(idTagsIn(String(layout.tree.read(file)))).map((id): [string, string] => [id, file]),
    );
    const took = Date.now() - started;
    scans.set(
      layout,
      (scan = { homes: new Map(entries), validUntil: entries.length > 50 ? Date.now() + 10 * took : 0 }),
    );
  }
  const file = scan.homes.get(story);
  return file === undefined ? undefined : readFeatureFile(layout.tree, file);
}

function homeOf(layout: Layout, { story, file }: Approved): FeatureFile | undefined {
  const found = readFeatureFile(layout.tree, file);
  const home = found && storiesNamedBy(found).includes(story) ? found : movedHome(layout, story);
  return home && isSameSyntax(home.file, file) ? home : undefined;
}

export function isAmending(story: Story, { snapshot, retired, heads }: Approved): boolean {
  if (retired) return false;
  if (story.questions.some(asksForAmendment)) return true;
  const isSettled = (id: string): boolean =>
    story.questions.some((question) => question.id === id && !isOpen(question));
  const stillOpen = snapshot.deferred.filter(({ id, open }) => open && !isSettled(id));
  return !isEmpty(differenceOf(snapshot, wordingOf(story, stillOpen), heads));
}

function stageOf(layout: Layout, ledger: Ledger, found: FeatureFile | undefined): LockState['stage'] {
  const { approved, locked, problems } = ledger;
  if (problems.length > 0 || !approved || approved.conflicts.length > 0) return 'drifted';
  if (approved.retired) return 'retired';
  if (!locked || locked.retired) return 'approved';
  if (!found || driftInTheWay(layout, locked, approved, found).length > 0) return 'drifted';
  return isExported(ledger) ? 'locked' : 'approved';
}

/** A story's standing with the gate. It reads that story's files alone, and parses them only when they changed. */
export function lockStateOf(workspace: Workspace, story: Story): LockState {
  const tree = diskTree(workspace.root);
  const folder = `${locksFolder(workspace.specs)}/${story.id}`;
  const records = tree.list(folder).files.map((name) => `${folder}/${name}`);
  if (records.length === 0) return NONE;
  let gate: Gate;
  try {
    gate = workspaceGate(workspace);
  } catch (error) {
    // Broken gate settings fail the gate, but must not keep the story shut.
    if (error instanceof Failure) return { ...NONE, stage: 'drifted' };
    throw error;
  }
  const digestOf = (files: string[]): string =>
    sha256(
      [...records, ...files].map((file) => `${file}\n${tree.read(file)?.toString('latin1')}`).join('\n'),
    );
  const last = known.get(story);
  if (last?.gate === gate && last.digest === digestOf(last.files)) return last.state;

  const ledger = readLedger(gate.layout, story.id, gate.trust);
  if (!hasRecords(ledger)) return NONE;
  const { approved, locked } = ledger;
  const found = locked && !locked.retired ? homeOf(gate.layout, locked) : undefined;
  const state: LockState = {
    stage: stageOf(gate.layout, ledger, found),
    amending: approved !== undefined && isAmending(story, approved),
    scenarios: approved?.snapshot.scenarios.map(({ id }) => id) ?? [],
    deferred: approved?.snapshot.deferred.flatMap(({ open, ...item }) => (open ? item : [])) ?? [],
  };
  const files = found ? [found.file] : [];
  if (found || state.stage !== 'drifted') known.set(story, { gate, files, digest: digestOf(files), state });
  return state;
}

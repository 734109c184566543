import path from 'node:path';
import { failureOf } from '../../shared/contract/failure';
import type { Approved, DeferredItem, Wording } from '../../shared/lock/approval';
import { differenceOf, isEmpty } from '../../shared/lock/difference';
import type { Difference } from '../../shared/lock/views';
import { wordingOf } from '../../shared/lock/wording';
import { canDefer } from '../../shared/status/open-points';
import type { Blocker } from '../../shared/story/blocker';
import { featureFolder } from '../../shared/story/folder';
import type { Story } from '../../shared/story/story';
import { sha256 } from '../files/sha256';
import { storiesNamedBy } from '../gate/feature-file';
import { findHome } from '../gate/judge-features';
import { locksFolder, type Layout } from '../gate/layout';
import { readLedger, storiesWithRecords, type Ledger } from '../gate/ledger';
import { joinPath } from '../gate/tree';
import { viewOf } from '../status/story-view';
import { readStory } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { snapshotOf } from './approvals';
import { featureFileName } from './export-style';

/** What approving a story now would approve, and what stands in the way. */
export interface Proposal {
  wording: Wording;
  /** Null when there is nothing new. */
  difference: Difference | null;
  blockers: Blocker[];
  deferrable: Blocker[];
  fingerprint: string;
}

export function deferralOf({ about, item, message }: Blocker, reason: string): DeferredItem {
  return { id: about ?? item ?? sha256(message).slice(0, 8), text: message, reason, open: true };
}

function unwritable(wording: Wording): Blocker[] {
  try {
    snapshotOf(wording, undefined, '');
    return [];
  } catch (error) {
    return [{ kind: 'finding', message: failureOf(error).message, waitsFor: 'owner' }];
  }
}

/** With two parallel wordings of a scenario, keeping either is a decision to approve. */
function withDisputes(difference: Difference, { conflicts, heads }: Approved, wording: Wording): Difference {
  const disputes = conflicts.flatMap((id) => {
    const now = wording.scenarios.find((scenario) => scenario.id === id);
    if (!now || difference.scenarios.some((change) => change.id === id)) return [];
    const others = heads.flatMap(({ snapshot }) => differenceOf(snapshot, wording).scenarios);
    return others.find((change) => change.id === id) ?? [];
  });
  const other = conflicts.length > 0 ? ['It settles approvals that were made in parallel.'] : [];
  return { scenarios: [...difference.scenarios, ...disputes], other: [...difference.other, ...other] };
}

export function proposalOf(workspace: Workspace, story: Story, { approved }: Ledger): Proposal {
  const { blockers, deferred } = viewOf(workspace, story);
  const putOff = new Set(deferred.map((blocker) => deferralOf(blocker, '').id));
  const stillOpen = (approved?.snapshot.deferred ?? []).filter(({ id, open }) => open && putOff.has(id));
  const wording = wordingOf(story, stillOpen);
  const firm = blockers.filter((blocker) => !canDefer(blocker));
  const plain = differenceOf(approved?.snapshot, wording, approved?.heads);
  const difference = approved ? withDisputes(plain, approved, wording) : plain;
  const deferrable = blockers.filter(canDefer);
  return {
    wording,
    difference: approved && !approved.retired && isEmpty(difference) ? null : difference,
    blockers: firm.length > 0 ? firm : unwritable(wording),
    deferrable,
    fingerprint: sha256(JSON.stringify([wording, deferrable, approved?.heads.map(({ digest }) => digest)])),
  };
}

/** Where a story's feature file is, or else a free place for it. */
export function fileFor(
  workspace: Workspace,
  layout: Layout,
  { story: id, approved, locked }: Ledger,
  title: string,
): string {
  if (approved) {
    const found = findHome(layout, locked ?? approved);
    if (found && storiesNamedBy(found).includes(approved.story)) return found.file;
    if (!found || (locked && !locked.retired)) return approved.file;
  }
  const isWaiting = (story: string): boolean =>
    !layout.tree
      .list(`${locksFolder(layout.specs)}/${story}`)
      .files.some((name) => name.endsWith('.lock.json'));
  const promised = storiesWithRecords(layout)
    .filter(isWaiting)
    .map((story) => path.posix.basename(readLedger(layout, story).approved?.file ?? ''));
  const chosen = featureFolder(readStory(workspace, id)?.folder ?? '');
  const folder = chosen ? joinPath(layout.features, chosen) : layout.features;
  const taken = new Set([...workspace.list(folder), ...promised].map((name) => name.toLowerCase()));
  return joinPath(
    folder,
    featureFileName(workspace, title, (name) => !taken.has(name.toLowerCase())),
  );
}

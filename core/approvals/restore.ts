import { Failure } from '../../shared/contract/failure';
import type { Approved } from '../../shared/lock/approval';
import type { Restored } from '../../shared/lock/views';
import type { Story } from '../../shared/story/story';
import { judgeFile, stillPending } from '../gate/judge-file';
import { keepsProse } from '../gate/judge-prose';
import { workspaceGate } from '../gate/workspace-gate';
import { readStories, storyChange } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';
import { soundLedger } from './approvals';
import { storiesMeant } from './export';
import { exporterOf, planExport } from './plan-export';
import { caughtUp } from './story-behind';

/** A story file that cannot be read is left alone, and does not keep its feature file from being restored. */
function restoredStory(workspace: Workspace, approved: Approved): Story | undefined {
  const { stories, unreadable } = readStories(workspace, [approved.story]);
  return approved.retired || unreadable.length > 0 ? undefined : caughtUp(stories[0], approved);
}

function retiringIn(story: Story, { snapshot }: Approved): Restored['retiring'] {
  const withdrawn = new Set(story.scenarios.flatMap(({ id, state }) => (state === 'accepted' ? [] : id)));
  return snapshot.scenarios.flatMap(({ id, name }) => (withdrawn.has(id) ? { story: story.id, name } : []));
}

/** Puts the approved text back. */
export async function restore(workspace: Workspace, references: string[]): Promise<Restored> {
  const retiring: Restored['retiring'] = [];
  const files = await workspace.transact(() => {
    const gate = workspaceGate(workspace);
    const { layout } = gate;
    const exporter = exporterOf(workspace, layout);
    return storiesMeant(workspace, layout, references).flatMap((story) => {
      const ledger = soundLedger(gate, story);
      const { locked, approved } = ledger;
      const working = approved && restoredStory(workspace, approved);
      const lost = working ? storyChange(workspace, working) : [];
      if (working) retiring.push(...retiringIn(working, approved));
      if (!locked || !approved) {
        if (references.length === 0 || lost.length > 0) return lost;
        throw new Failure('not-locked', 'This story was never exported, so there is nothing to restore.');
      }
      const found = exporter.homeOf(locked);
      const isIntact =
        found &&
        !locked.retired &&
        judgeFile(locked, found, layout.gate).length === 0 &&
        keepsProse(locked, found, layout.gate);
      const isPending = found && stillPending(locked, found, layout.gate).length > 0;
      if (isIntact && (!isPending || approved.latest !== locked.latest)) return lost;
      const { changes } = planExport(exporter, ledger, {
        restoring: true,
      });
      return [...lost, ...changes];
    });
  });
  return { files, retiring };
}

import { plural } from '../../shared/text/plural';
import type { FileChange } from '../files/transaction';
import type { Workspace } from '../workspace/workspace';
import { historyOf } from './history';
import { findStory, storyChange } from './story-store';

/** One step to undo. Returns how many stories were not so already. */
export async function archiveStories(
  workspace: Workspace,
  references: string[],
  archived: boolean,
): Promise<number> {
  const ids = [...new Set(references.map((reference) => findStory(workspace, reference).id))];
  let changes: FileChange[] = [];
  await workspace.transact(() => {
    changes = ids.flatMap((id) => storyChange(workspace, { ...findStory(workspace, id), archived }));
    return changes;
  });
  const name = `${archived ? 'archiving' : 'restoring'} of ${plural(changes.length, 'story', 'stories')}`;
  historyOf(workspace).record({ story: ids[0] ?? '', changes, name });
  return changes.length;
}

import path from 'node:path';
import type { Placing } from '../../shared/status/view';
import type { Story } from '../../shared/story/story';
import { currentApproval } from '../gate/current-approval';
import { workspaceGate } from '../gate/workspace-gate';
import { similarStories } from '../story/similar-stories';
import { readableStories } from '../story/story-store';
import type { Workspace } from '../workspace/workspace';

const NEIGHBOURS = 5;
// A ticket's key belongs to its own story.
const TICKET = /^[A-Z][A-Z0-9_]*-\d+$|^#?\d+$/;

/** The folders and tags of the locked features that are most like this story, the closest first. */
export async function suggestPlacing(
  workspace: Workspace,
  story: Story,
  signal: AbortSignal,
): Promise<Placing> {
  const { features } = workspaceGate(workspace).layout;
  const placing: Placing = {
    features,
    file: currentApproval(workspace, story.id)?.file ?? null,
    folders: [],
    tags: [],
  };
  let found = 0;
  for (const other of similarStories(story, await readableStories(workspace, signal))) {
    const approval = currentApproval(workspace, other.id);
    if (!approval?.exported || approval.retired) continue;
    const { title: like, tags } = approval.snapshot;
    const folder = path.posix.relative(features, path.posix.dirname(approval.file));
    if (folder && !folder.startsWith('..') && !placing.folders.some(({ name }) => name === folder))
      placing.folders.push({ name: folder, like });
    for (const tag of tags.filter((name) => !TICKET.test(name)))
      if (!placing.tags.some(({ name }) => name === tag)) placing.tags.push({ name: tag, like });
    if (++found === NEIGHBOURS) break;
  }
  return placing;
}

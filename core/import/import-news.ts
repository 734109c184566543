import { Failure } from '../../shared/contract/failure';
import { draftFrom, type Side } from '../../shared/import/take-side';
import type { ImportNews } from '../../shared/story/imported';
import type { Story } from '../../shared/story/story';
import { approvalOf, changeStory } from '../editing/change-story';
import type { Session } from '../session/session';
import type { Workspace } from '../workspace/workspace';

export function importNewsOf(workspace: Workspace, { id, draft, imported }: Story): ImportNews | undefined {
  const { waiting, replaced } = imported ?? {};
  if (waiting !== undefined && waiting !== draft.trimEnd())
    return { kind: 'conflict', before: draft, after: waiting };
  const isUnseen = replaced && replaced.draft !== draft && replaced.approval === approvalOf(workspace, id);
  return isUnseen ? { kind: 'approved', before: replaced.draft, after: draft } : undefined;
}

/** `mine` is the draft from before the import, and `theirs` the imported one. */
export function settleImport(session: Session, reference: string, take: Side): Promise<Story> {
  const { workspace } = session;
  return changeStory(workspace, reference, session.stamp(), (story) => {
    const news = importNewsOf(workspace, story);
    if (!news || !story.imported) throw new Failure('not-found', 'No imported change waits in this story.');
    story.draft = draftFrom(take, news.before, news.after);
    story.imported = { ...story.imported, waiting: undefined, replaced: undefined };
  });
}

import type { Session } from '../session';
import type { Workspace } from '../workspace/workspace';

/** Runs while the app has a workspace open; returns how to stop. */
export function watchBriefs(_session: Session, _workspace: Workspace): () => void {
  return () => undefined;
}

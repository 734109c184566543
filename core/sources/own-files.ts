import path from 'node:path';
import type { Workspace } from '../workspace/workspace';

/** In a story's place, for the folder of imported sources that several stories have. No id looks like it. */
export const SHARED = '_shared';

export function attachmentsFolder({ specs }: Workspace, story: string): string {
  return `${specs}/attachments/${story}`;
}

/** A story's file may come from anybody, so it cannot claim a file outside its own folder, even through a link. */
export function isAttached(workspace: Workspace, story: string, file: string): boolean {
  try {
    return (
      path.dirname(workspace.absolute(file)) ===
      path.join(workspace.root, attachmentsFolder(workspace, story))
    );
  } catch {
    return false;
  }
}

/** Stories and briefs quote the sources, and must not come back as sources. An attachment is for its own story alone. */
export function isStoryRecord({ specs }: Workspace, file: string): boolean {
  return ['stories', 'briefs', 'attachments'].some((name) => `${file}/`.startsWith(`${specs}/${name}/`));
}

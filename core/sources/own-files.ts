import type { Workspace } from '../workspace/workspace';

export function attachmentsFolder({ specs }: Workspace, story: string): string {
  return `${specs}/attachments/${story}`;
}

/** Stories and briefs quote the sources, and must not come back as sources. An attachment is for its own story alone. */
export function isStoryRecord({ specs }: Workspace, file: string): boolean {
  return ['stories', 'briefs', 'attachments'].some((name) => `${file}/`.startsWith(`${specs}/${name}/`));
}

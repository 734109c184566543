import { z } from 'zod';
import type { Session } from '../session/session';

const SECTION = 'sources';

/** The roots of the workspaces whose code may be read. It is the user's own setting, so no repository can give it. */
const consentSchema = z.object({ readCode: z.array(z.string()).default([]) });

export function mayReadCode({ user, workspace }: Session): boolean {
  return user.section(SECTION, consentSchema).readCode.includes(workspace.root);
}

export function allowCode({ user, workspace: { root } }: Session, allowed: boolean): void {
  const others = user.section(SECTION, consentSchema).readCode.filter((other) => other !== root);
  user.saveSection(SECTION, { readCode: allowed ? [...others, root] : others });
}

import { z } from 'zod';
import type { RunnerSettings } from '../../shared/evidence/settings';
import type { Session } from '../session/session';

/** The exact commands that the user agreed to, by workspace. */
const consentSchema = z.object({ allowed: z.record(z.string(), z.array(z.string())).default({}) });

export function unconfirmedCommands({ user, workspace }: Session, { setup, run }: RunnerSettings): string[] {
  const allowed = user.section('evidence', consentSchema).allowed[workspace.root] ?? [];
  return [setup, run].filter((command) => command && !allowed.includes(command));
}

export function allowCommands({ user, workspace: { root } }: Session, commands: string[]): void {
  const { allowed } = user.section('evidence', consentSchema);
  user.saveSection('evidence', {
    allowed: { ...allowed, [root]: [...new Set([...(allowed[root] ?? []), ...commands])] },
  });
}

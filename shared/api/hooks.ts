import { z } from 'zod';
import { command, noInput } from '../contract/command';
import { LAYERS, type HookStatus, type SetUp } from '../hooks/set-up';

export const hooksCommands = {
  'guard.status': command<HookStatus>('anyone', 'Says which hooks and CI jobs are installed.')(noInput),
  /** Without `only`, it picks the CI service that the repository shows signs of. */
  'guard.install': command<SetUp>(
    'person',
    'Installs or removes the hooks.',
  )(
    z.object({
      undo: z.boolean().default(false),
      dryRun: z.boolean().default(false),
      only: z.array(z.enum(LAYERS)).min(1).optional(),
    }),
  ),
};

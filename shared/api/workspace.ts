import { z } from 'zod';
import { command, noInput } from '../contract/command';
import type { FailureData } from '../contract/failure';

const roleSchema = z.enum(['owner', 'developer']);
const themeSchema = z.enum(['system', 'light', 'dark']);

/** The name of the user's own copy of the example workspace. */
export const EXAMPLE_FOLDER = 'amigos-example';

export const profileSchema = z.object({
  name: z.string().trim().optional(),
  role: roleSchema.default('owner'),
  theme: themeSchema.default('system'),
});
export type Profile = z.infer<typeof profileSchema> & { name: string };

export interface WorkspaceInfo {
  root: string;
  name: string;
  specs: string;
  features: string;
}

export interface AppState {
  host: 'desktop' | 'browser' | 'cli';
  workspace: WorkspaceInfo | null;
  /** Why the folder's workspace could not be opened. */
  failure: FailureData | null;
  /** The folder that a browser host is confined to. */
  folder: string | null;
  recent: string[];
  profile: Profile;
}

export const workspaceCommands = {
  'workspace.state': command<AppState>()(noInput),
  /** Makes a workspace in the host's own folder. */
  'workspace.init': command<WorkspaceInfo & { created: boolean }>()(
    z.object({
      specs: z.string().optional(),
      features: z.string().optional(),
      example: z.boolean().default(false),
    }),
  ),
  /** Opens a recent workspace, or else asks for a folder. */
  'workspace.open': command<AppState>()(z.object({ recent: z.string().optional() })),
  'workspace.openExample': command<AppState>()(noInput),
  'workspace.close': command<AppState>()(noInput),
  'workspace.setProfile': command<AppState>()(
    z.object({ name: z.string(), role: roleSchema, theme: themeSchema }).partial(),
  ),
};

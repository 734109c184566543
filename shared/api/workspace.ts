import { z } from 'zod';
import { command, noInput } from '../contract/command';
import type { FailureData } from '../contract/failure';
import type { Tour } from '../status/tour';

const roleSchema = z.enum(['owner', 'developer']);
const themeSchema = z.enum(['system', 'light', 'dark']);

/** The name of the user's own copy of the example workspace. */
export const EXAMPLE_FOLDER = 'amigos-example';

export const profileSchema = z.object({
  name: z.string().trim().optional(),
  role: roleSchema.default('owner'),
  theme: themeSchema.default('system'),
});
export type Profile = z.infer<typeof profileSchema> & {
  name: string;
  /** Neither Settings nor git has a name, so this is only the system account's. */
  isAccountName?: true;
};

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
  'workspace.state': command<AppState>('anyone', 'Says which workspace is open, and for whom.')(noInput),
  'workspace.init': command<WorkspaceInfo & { created: boolean }>(
    'person',
    'Makes a workspace in the host’s own folder.',
  )(
    z.object({
      specs: z.string().optional(),
      features: z.string().optional(),
      example: z.boolean().default(false),
    }),
  ),
  'workspace.open': command<AppState>(
    'person',
    'Opens a recent workspace, or else asks for a folder.',
  )(z.object({ recent: z.string().optional() })),
  'workspace.openExample': command<AppState>('person', 'Opens the user’s own copy of the example.')(noInput),
  /** Null in any other workspace. */
  'workspace.tour': command<Tour | null>('person', 'Says how far the tour of the example has come.')(noInput),
  'workspace.hideTour': command<null>(
    'person',
    'Hides or shows the tour.',
  )(z.object({ hidden: z.boolean() })),
  'workspace.tamper': command<null>(
    'person',
    'Edits a locked file of the example, to show it caught.',
  )(noInput),
  'workspace.close': command<AppState>('person', 'Closes the workspace.')(noInput),
  'workspace.setProfile': command<AppState>(
    'person',
    'Changes the user’s name, role or theme.',
  )(z.object({ name: z.string(), role: roleSchema, theme: themeSchema }).partial()),
};

import { existsSync, mkdirSync, realpathSync } from 'node:fs';
import { z } from 'zod';
import { EXAMPLE_FOLDER, profileSchema, workspaceCommands, type AppState } from '../../shared/api/workspace';
import { Failure, failureOf } from '../../shared/contract/failure';
import { confine } from '../files/confine';
import { workspaceAround } from '../gate/root';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import type * as tour from '../status/tour';
import { copyExample } from '../workspace/example';
import { initWorkspace } from '../workspace/init';
import { isWorkspace } from '../workspace/locate';

const RECENT_LIMIT = 8;
const recentSchema = z.object({ folders: z.array(z.string()).default([]) });

// Every start loads this file, and only the example has a tour.
const loadTour = (): Promise<typeof tour> => import('../status/tour');

function recentFolders(session: Session): string[] {
  if (session.host.kind !== 'desktop') return [];
  return session.user.section('recent', recentSchema).folders.filter((folder) => existsSync(folder));
}

function stateOf(session: Session): AppState {
  const state = {
    host: session.host.kind,
    folder: session.host.folder ?? null,
    recent: recentFolders(session),
  };
  try {
    const workspace = session.workspaceIfAny?.info ?? null;
    return { ...state, workspace, failure: null, profile: session.user.profile(workspace?.root) };
  } catch (error) {
    return { ...state, workspace: null, failure: failureOf(error), profile: session.user.profile() };
  }
}

export function switchTo(session: Session, folder: string): AppState {
  const { root } = session.open(folder);
  if (session.host.kind === 'desktop') {
    const folders = [root, ...recentFolders(session).filter((recent) => recent !== root)];
    session.user.saveSection('recent', { folders: folders.slice(0, RECENT_LIMIT) });
  }
  session.emit({ type: 'opened' });
  return stateOf(session);
}

export default handle(workspaceCommands, {
  'workspace.state': (_input, { session }) => stateOf(session),

  'workspace.init': async ({ example, ...places }, { session }) => {
    const { folder } = session.host;
    if (!folder) throw new Failure('no-workspace', 'Open a folder first.');
    if (example) await copyExample(session.host, folder);
    const created = example || (await initWorkspace(folder, places));
    switchTo(session, folder);
    return { ...session.workspace.info, created };
  },

  'workspace.open': async ({ recent }, { session }) => {
    if (!session.host.pickFolder)
      throw new Failure('confined', 'To work on another folder, run “amigos serve” there.');
    if (recent !== undefined && !recentFolders(session).includes(recent)) {
      throw new Failure('not-found', 'This folder is no longer there.', { file: recent });
    }
    const folder = recent ?? (await session.host.pickFolder());
    if (!folder) return stateOf(session);
    const root = workspaceAround(folder) ?? folder;
    await initWorkspace(root);
    return switchTo(session, root);
  },

  // The app keeps its copy with the user's settings. A browser host may write only in its own folder.
  'workspace.openExample': async (_input, { session }) => {
    const parent = session.host.folder ?? session.host.configFolder;
    mkdirSync(parent, { recursive: true });
    const folder = confine(realpathSync.native(parent), EXAMPLE_FOLDER);
    if (!isWorkspace(folder)) {
      mkdirSync(folder, { recursive: true });
      await copyExample(session.host, folder);
    }
    return switchTo(session, folder);
  },

  'workspace.tour': async (_input, { session }) => (await loadTour()).tourOf(session),
  'workspace.hideTour': async ({ hidden }, { session }) =>
    (await loadTour()).hideTour(session, hidden).then(() => null),
  'workspace.tamper': async (_input, { session }) => (await loadTour()).tamper(session).then(() => null),

  'workspace.close': async (_input, { session }) => {
    await session.close();
    session.emit({ type: 'opened' });
    return stateOf(session);
  },

  'workspace.setProfile': (profile, { session }) => {
    session.user.saveSection('profile', { ...session.user.section('profile', profileSchema), ...profile });
    return stateOf(session);
  },
});

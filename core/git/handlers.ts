import { gitCommands } from '../../shared/git/commands';
import { siteOf } from '../guard/install/site';
import { handle } from '../handle';
import type { Session } from '../session';
import type { Workspace } from '../workspace/workspace';
import { switchBranch } from './branches';
import { commitWorkspace } from './commit';
import { fetchRemote, pull, push } from './exchange';
import { gitStatus } from './status';
import { inRemoteTurn, inTurn } from './turns';

async function act<T>(session: Session, step: (workspace: Workspace) => Promise<T>): Promise<T> {
  try {
    return await step(session.workspace);
  } finally {
    // Even a step that fails may have fetched, and the file watcher does not see branches move.
    session.emit({ type: 'changed', files: [] });
  }
}

export default handle(gitCommands, {
  'git.status': async (_input, { session }) => gitStatus(session.workspace, await siteOf(session)),
  'git.commit': ({ message, branch }, { session }) =>
    act(session, async (workspace) => {
      const site = await siteOf(session);
      return {
        message: await inTurn(workspace.root, () => commitWorkspace(workspace, site, message, branch)),
      };
    }),
  'git.fetch': (_input, { session, signal }) =>
    act(session, async ({ root }) => {
      const moved = await inRemoteTurn(root, () => fetchRemote(root, { signal }));
      return { message: moved ? 'Fetched the latest.' : 'Nothing new.' };
    }),
  'git.pull': (_input, { session, signal }) =>
    act(session, async (workspace) => ({ message: await pull(workspace, signal) })),
  'git.push': (_input, { session, signal }) =>
    act(session, async ({ root }) => ({ message: await push(root, signal) })),
  'git.switch': ({ branch }, { session }) =>
    act(session, (workspace) => inTurn(workspace.root, () => switchBranch(workspace, branch))),
});

import { sharingCommands } from '../../shared/api/sharing';
import { inRemoteTurn, inTurn } from '../git/turns';
import { hookTargetOf } from '../hooks/install/target';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import { switchBranch } from '../sharing/branches';
import { commitWorkspace } from '../sharing/commit';
import { fetchRemote, pull, push } from '../sharing/exchange';
import { gitStatus } from '../sharing/status';
import type { Workspace } from '../workspace/workspace';

async function act<T>(session: Session, step: (workspace: Workspace) => Promise<T>): Promise<T> {
  try {
    return await step(session.workspace);
  } finally {
    // Even a step that fails may have fetched, and the file watcher does not see branches move.
    session.emit({ type: 'changed', files: [] });
  }
}

export default handle(sharingCommands, {
  'git.status': async (_input, { session }) => gitStatus(session.workspace, await hookTargetOf(session)),
  'git.commit': ({ message, branch }, { session }) =>
    act(session, async (workspace) => {
      const target = await hookTargetOf(session);
      return {
        message: await inTurn(workspace.root, () => commitWorkspace(workspace, target, message, branch)),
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

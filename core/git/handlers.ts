import { gitCommands } from '../../shared/git/commands';
import { handle } from '../handle';
import type { Session } from '../session';
import type { Workspace } from '../workspace/workspace';
import { commitWorkspace, switchBranch } from './branches';
import { fetchRemote, pull, push } from './exchange';
import { inTurn } from './repository';
import { gitStatus } from './status';

async function act(
  session: Session,
  step: (workspace: Workspace) => Promise<string>,
): Promise<{ message: string }> {
  const { workspace } = session;
  try {
    return { message: await inTurn(workspace.root, () => step(workspace)) };
  } finally {
    // Even a step that fails may have fetched, and the file watcher does not see branches move.
    session.emit({ type: 'changed', files: [] });
  }
}

export default handle(gitCommands, {
  'git.status': (_input, { session }) => gitStatus(session.workspace),
  'git.commit': ({ message, branch }, { session }) =>
    act(session, (workspace) => commitWorkspace(workspace, message, branch)),
  'git.fetch': (_input, { session, signal }) =>
    act(session, async ({ root }) =>
      (await fetchRemote(root, { signal })) ? 'Fetched the latest.' : 'Nothing new.',
    ),
  'git.pull': (_input, { session, signal }) => act(session, (workspace) => pull(workspace, signal)),
  'git.push': (_input, { session, signal }) => act(session, ({ root }) => push(root, signal)),
  'git.switch': ({ branch }, { session }) => act(session, (workspace) => switchBranch(workspace, branch)),
});

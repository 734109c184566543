import path from 'node:path';
import { sharingCommands, type Cloned } from '../../shared/api/sharing';
import { Failure } from '../../shared/contract/failure';
import { git } from '../git/git';
import { inRemoteTurn, inTurn } from '../git/turns';
import { hookTargetOf } from '../hooks/install/target';
import { handle } from '../session/handle';
import type { Session } from '../session/session';
import { switchBranch } from '../sharing/branches';
import { cloneRepository } from '../sharing/clone';
import { commitWorkspace } from '../sharing/commit';
import { fetchRemote, push } from '../sharing/exchange';
import { pullRequestOf } from '../sharing/pull-request';
import { pullOrReturn, share } from '../sharing/share';
import { gitStatus } from '../sharing/status';
import { initWorkspace } from '../workspace/init';
import type { Workspace } from '../workspace/workspace';
import { switchTo } from './workspace';

// The page names no folder, so it can open only what was cloned for it.
const lastClones = new WeakMap<Session, Cloned>();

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
      return inTurn(workspace.root, () => commitWorkspace(workspace, target, message, branch));
    }),
  'git.fetch': (_input, { session, signal }) =>
    act(session, async ({ root }) => {
      const moved = await inRemoteTurn(root, () => fetchRemote(root, { signal }));
      return { message: moved ? 'Fetched the latest.' : 'Nothing new.' };
    }),
  'git.pull': (_input, { session, signal }) =>
    act(session, async (workspace) => ({ message: await pullOrReturn(workspace, signal) })),
  'git.push': (_input, { session, signal }) =>
    act(session, async ({ root }) => ({ message: (await push(root, signal)).message })),
  'git.share': (_input, { session, signal }) => act(session, (workspace) => share(workspace, signal)),
  'git.pullRequest': (_input, { session }) => pullRequestOf(session.workspace),
  'git.identify': async ({ name, email }, { session }) => {
    for (const [key, value] of Object.entries({ name, email }))
      await git(session.workspace.root, ['config', '--local', '--', `user.${key}`, value]);
    session.user.forgetGitNames();
    return { message: `Your commits here are by ${name}.` };
  },
  'git.clone': async ({ address }, context) => {
    const cloned = await cloneRepository(address, context);
    if (cloned) lastClones.set(context.session, cloned);
    return cloned;
  },
  'git.openClone': async ({ workspace }, { session }) => {
    const { folder, workspaces = [] } = lastClones.get(session) ?? {};
    if (!folder || !(workspaces.length > 0 ? workspaces : ['.']).includes(workspace))
      throw new Failure('not-found', 'That workspace is not in the last clone. Paste the address again.');
    const root = path.join(folder, workspace);
    await initWorkspace(root);
    switchTo(session, root);
    return null;
  },
  'git.switch': ({ branch }, { session }) =>
    act(session, (workspace) => inTurn(workspace.root, () => switchBranch(workspace, branch))),
});

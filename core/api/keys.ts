import type { keyCommands } from '../../shared/api/keys';
import { addApprover, createKey, keyRing, removeApprover, resetKeys, vouch } from '../approvals/keys';
import { endWorkspace, lastMove, scriptIsOlder, signMove } from '../approvals/move-workspace';
import { settle, settlements } from '../approvals/settle';
import type { Handlers } from '../session/handle';

export const keyHandlers: Handlers<typeof keyCommands> = {
  'lock.keys': (_input, { session }) => keyRing(session),
  'lock.createKey': (request, { session }) => createKey(session, request).then(() => keyRing(session)),
  'lock.addApprover': async (request, { session }) => ({
    ...(await addApprover(session, request)),
    ...(await keyRing(session)),
  }),
  'lock.removeApprover': (request, { session }) =>
    removeApprover(session, request).then(() => keyRing(session)),
  'lock.resetKeys': (request, { session }) => resetKeys(session, request).then(() => keyRing(session)),
  'lock.sign': (request, { session }) => vouch(session, request),
  'lock.settlements': ({ story }, { session }) => settlements(session.workspace, story),
  'lock.settle': (request, { session }) => settle(session, request),
  'lock.lastMove': (_input, { session }) => lastMove(session.workspace),
  'lock.signMove': (request, { session }) => signMove(session, request),
  'lock.end': (request, { session }) => endWorkspace(session, request),
  'lock.scriptIsOlder': (_input, { session }) => scriptIsOlder(session),
};

import type { keyCommands } from '../../shared/lock/key-commands';
import type { Handlers } from '../handle';
import { addApprover, createKey, keyRing, removeApprover, resetKeys, vouch } from './keys';

export const keyHandlers: Handlers<typeof keyCommands> = {
  'lock.keys': (_input, { session }) => keyRing(session),
  'lock.createKey': (request, { session }) => createKey(session, request).then(() => keyRing(session)),
  'lock.addApprover': (request, { session }) => addApprover(session, request).then(() => keyRing(session)),
  'lock.removeApprover': (request, { session }) =>
    removeApprover(session, request).then(() => keyRing(session)),
  'lock.resetKeys': (request, { session }) => resetKeys(session, request).then(() => keyRing(session)),
  'lock.sign': (request, { session }) => vouch(session, request),
};

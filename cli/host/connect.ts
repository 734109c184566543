import { createDispatcher } from '../../core/api/dispatcher';
import { Session } from '../../core/session/session';
import type { Call } from '../../shared/api/commands';
import { callThrough } from '../../shared/api/transport';
import { nodeHost } from './node-host';

export function connect(): Call {
  return callThrough(createDispatcher(new Session(nodeHost('cli'))));
}

import { createDispatcher } from '../core/dispatcher';
import { Session } from '../core/session';
import type { Call } from '../shared/contract/commands';
import { callThrough } from '../shared/contract/transport';
import { nodeHost } from './node-host';

export function connect(): Call {
  return callThrough(createDispatcher(new Session(nodeHost('cli'))));
}

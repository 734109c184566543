import { fileURLToPath } from 'node:url';
import { createDispatcher } from '../core/api/dispatcher';
import { Session } from '../core/session/session';
import { memorySecrets, type Host } from '../core/workspace/host';
import type { Call } from '../shared/api/commands';
import { callThrough } from '../shared/api/transport';

export type User = Pick<Host, 'configFolder' | 'env'>;

export function openWorkspace(folder: string, user: User): Call {
  const productFolder = fileURLToPath(new URL('..', import.meta.url));
  const host = { ...user, kind: 'cli' as const, folder, productFolder, secrets: memorySecrets(), fetch };
  return callThrough(createDispatcher(new Session(host)));
}

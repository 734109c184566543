// Core runs in a process of its own, so that no analysis or git command can freeze the window.
import { webcrypto } from 'node:crypto';
import { createDispatcher } from '../core/api/dispatcher';
import { watchWorkspace } from '../core/api/watch';
import { callRequestSchema, PageCalls } from '../core/pages/page-calls';
import { Session } from '../core/session/session';
import { keepErrorLog } from '../core/workspace/error-log';
import { isWorkspace } from '../core/workspace/locate';
import { callThrough, type AppEvent } from '../shared/api/transport';
import { describeFailure, failureOf } from '../shared/contract/failure';
import { Peer } from './peer';
import { relayedFetch } from './relay-fetch';
import type { CoreLaunch, CoreServices, MainServices } from './services';

// The Node in older versions of Electron lacks these.
globalThis.crypto ??= webcrypto as Crypto;
AbortSignal.any ??= (signals: AbortSignal[]): AbortSignal => {
  const any = new AbortController();
  for (const signal of signals) {
    if (signal.aborted) any.abort(signal.reason);
    else signal.addEventListener('abort', () => any.abort(signal.reason), { once: true });
  }
  return any.signal;
};

const { workspace: lastOpen, ...folders }: CoreLaunch = JSON.parse(process.argv.at(-1) ?? '');
keepErrorLog(folders, 'core');
let named: string | undefined;

const session = new Session(
  {
    kind: 'desktop',
    ...folders,
    env: process.env,
    fetch: relayedFetch((request, options) => main.ask('fetch', request, options)),
    secrets: {
      protection: () => main.ask('secretProtection', undefined),
      get: (name) => main.ask('getSecret', name),
      set: (name, value) => main.ask('setSecret', { name, value }),
    },
    pickFolder: async () => named ?? main.ask('pickFolder', undefined),
  },
  watchWorkspace,
);
const dispatch = createDispatcher(session);
const call = callThrough(dispatch);
const calls = new PageCalls(dispatch);

function reportState(): void {
  // The page asks for the state too, and shows what is wrong with it.
  call('workspace.state', {}).then((state) => main.tell('stateChanged', state), console.error);
}

/** Notices for the page's next call, since at launch no page is listening yet. */
const held: AppEvent[] = [];
let hasPage = false;

function couldNotOpen(folder: string, error: unknown): void {
  const body = `${folder}: ${describeFailure(failureOf(error))}`;
  held.push({ type: 'notice', title: 'A folder could not be opened', body });
}

const services: CoreServices = {
  async call(text, { progress }) {
    const request = callRequestSchema.parse(JSON.parse(text));
    hasPage = true;
    for (const notice of held.splice(0)) session.emit(notice);
    const result = await calls.run(request, (value) => progress(JSON.stringify(value ?? null)));
    if (request.name === 'workspace.setProfile') reportState();
    return JSON.stringify(result);
  },
  cancel: (id) => calls.cancel(id),
  cancelAll: () => calls.cancelAll(),
  async open(folder) {
    named = folder;
    try {
      await call('workspace.open', {});
    } catch (error) {
      couldNotOpen(folder, error);
      session.emit({ type: 'opened' });
    } finally {
      named = undefined;
    }
  },
  async stop() {
    await calls.cancelAll();
    await session.close();
  },
};

const main: Peer<MainServices> = new Peer((message) => process.parentPort.postMessage(message), services);
process.parentPort.on('message', ({ data }) => main.receive(data));
session.subscribe((event) => {
  if (event.type === 'notice' && !hasPage) held.push(event);
  else main.tell('announce', event);
  if (event.type === 'opened') reportState();
});

try {
  if (lastOpen && isWorkspace(lastOpen)) session.open(lastOpen);
} catch (error) {
  couldNotOpen(lastOpen ?? '', error);
}
reportState();

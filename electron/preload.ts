import { contextBridge, ipcRenderer } from 'electron';
import type { AppEvent } from '../shared/api/transport';
import type { Bridge } from '../shared/api/wire';
import { CHANNELS } from './services';

const following = new Map<string, (progress: unknown) => void>();
const listeners = new Set<(event: AppEvent) => void>();
const saves = new Set<() => Promise<unknown>>();

function joining<T>(set: Set<T>): (member: T) => () => void {
  return (member) => {
    set.add(member);
    return () => void set.delete(member);
  };
}

/** False if the page still holds something unsaved, which it says as it would to a browser. */
async function saveAll(): Promise<boolean> {
  await Promise.allSettled([...saves].map(async (save) => save()));
  return dispatchEvent(new Event('beforeunload', { cancelable: true }));
}

ipcRenderer.on(CHANNELS.progress, (_event, id: string, progress: string) =>
  following.get(id)?.(JSON.parse(progress)),
);
ipcRenderer.on(CHANNELS.event, (_event, event: AppEvent) => listeners.forEach((listener) => listener(event)));
ipcRenderer.on(
  CHANNELS.closing,
  () => void saveAll().then((saved) => ipcRenderer.send(CHANNELS.saved, saved)),
);

const bridge: Bridge = {
  async call(request, onProgress) {
    following.set(request.id, onProgress);
    try {
      return JSON.parse(await ipcRenderer.invoke(CHANNELS.call, request.id, JSON.stringify(request)));
    } finally {
      following.delete(request.id);
    }
  },
  cancel: (id) => ipcRenderer.send(CHANNELS.cancel, id),
  subscribe: joining(listeners),
  beforeClose: joining(saves),
};
contextBridge.exposeInMainWorld('amigos', bridge);

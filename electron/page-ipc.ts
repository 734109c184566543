import { ipcMain, type IpcMainEvent, type IpcMainInvokeEvent, type WebContents } from 'electron';
import type { Result } from '../shared/api/transport';
import { failureOf } from '../shared/contract/failure';
import { PAGE_URL } from './confine-page';
import type { CoreLink } from './core-link';
import { CHANNELS } from './services';

const failed = (error: unknown): string =>
  JSON.stringify({ ok: false, failure: failureOf(error) } satisfies Result);

/** Passes the page's calls on to core. Only the top frame of our own window, showing our own page, is heard. */
export function answerPage(core: CoreLink, ownPage: () => WebContents | undefined): void {
  const isOurs = ({ sender, senderFrame: frame }: IpcMainEvent | IpcMainInvokeEvent): boolean =>
    sender === ownPage() && frame?.parent === null && frame.url.startsWith(PAGE_URL);

  ipcMain.handle(CHANNELS.call, (event, id: string, request: string) => {
    if (!isOurs(event)) return failed(new Error('Three Amigos answers only to its own page.'));
    const onProgress = (progress: string): void => ownPage()?.send(CHANNELS.progress, id, progress);
    return core.peer.ask('call', request, { onProgress }).catch(failed);
  });
  ipcMain.on(CHANNELS.cancel, (event, id: string) => {
    if (isOurs(event)) core.peer.tell('cancel', id);
  });
}

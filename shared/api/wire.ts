import type { AppEvent, Result } from './transport';

/** A command on its way from a page to its host. The id is the page's handle for cancelling it. */
export interface CallRequest {
  id: string;
  name: string;
  input: unknown;
}

/** One line of the browser host's reply to a call: any amount of progress, then the result. */
export type CallReply = { progress: unknown } | { result: Result };

/** All that the desktop app's preload gives the page, as `window.amigos`. */
export interface Bridge {
  call(request: CallRequest, onProgress: (progress: unknown) => void): Promise<Result>;
  cancel(id: string): void;
  subscribe(listener: (event: AppEvent) => void): () => void;
  /** The window stays open until `save` has finished. */
  beforeClose(save: () => Promise<unknown>): () => void;
}

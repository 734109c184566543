import type { SecretStore } from '../core/workspace/host';
import type { AppEvent } from '../shared/api/transport';
import type { AppState } from '../shared/api/workspace';
import type { RequestContext } from './peer';
import type { RelayedRequest } from './relay-fetch';

/** What the main process does for core. */
export interface MainServices {
  fetch(request: RelayedRequest, answering: RequestContext): Promise<void>;
  secretProtection: SecretStore['protection'];
  getSecret: SecretStore['get'];
  setSecret(secret: { name: string; value?: string }): Promise<void>;
  pickFolder(): Promise<string | undefined>;
  announce(event: AppEvent): void;
  stateChanged(state: AppState): void;
}

/** What core does for the main process. */
export interface CoreServices {
  /** Request, progress and result are JSON text, which the main process passes on unread. */
  call(request: string, answering: RequestContext): Promise<string>;
  cancel(id: string): void;
  cancelAll(): Promise<void>;
  /** Opens a folder that the user named, and makes it a workspace if it is none. */
  open(folder: string): Promise<void>;
  /** Resolves once the writes under way are on disk. */
  stop(): Promise<void>;
}

/** Given to core's process as its one argument. */
export interface CoreLaunch {
  configFolder: string;
  productFolder: string;
  /** The workspace that was open last time. */
  workspace?: string;
}

/** Between the page's preload and the main process. */
export const CHANNELS = {
  call: 'amigos:call',
  progress: 'amigos:progress',
  cancel: 'amigos:cancel',
  event: 'amigos:event',
  closing: 'amigos:closing',
  saved: 'amigos:saved',
};

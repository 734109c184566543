import { Failure, type FailureData } from '../contract/failure';
import type { Call, CallOptions } from './commands';

/** `step` is the number of the step to undo that the command made, if it made one. */
export type Result = { ok: true; value: unknown; step?: number } | { ok: false; failure: FailureData };

export type Dispatch = (name: string, input: unknown, options?: CallOptions) => Promise<Result>;

/** What a native menu can ask of the page. */
export type MenuAction =
  | 'new-story'
  | 'import'
  | 'open-folder'
  | 'join'
  | 'open-example'
  | 'close-workspace'
  | 'undo'
  | 'redo'
  | 'palette'
  | 'backlog'
  | 'inbox'
  | 'gate'
  | 'settings'
  | 'shortcuts';

export type AppEvent =
  /** Files changed, by anyone. Paths are relative to the workspace; none means that anything may have. */
  | { type: 'changed'; files: string[] }
  /** Another workspace is open now, or none. */
  | { type: 'opened' }
  | { type: 'notice'; title: string; body: string; failed?: boolean }
  | { type: 'menu'; action: MenuAction };

/** How a page reaches core: over Electron IPC or over loopback HTTP. */
export interface Transport {
  dispatch: Dispatch;
  subscribe(listener: (event: AppEvent) => void): () => void;
}

export function callThrough(dispatch: Dispatch): Call {
  return async (name, input, options) => {
    const result = await dispatch(name, input, options as CallOptions | undefined);
    if (!result.ok) throw new Failure(result.failure.code, result.failure.message, result.failure.place);
    return result.value as never;
  };
}

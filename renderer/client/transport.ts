import type { Transport } from '../../shared/api/transport';
import type { Bridge } from '../../shared/api/wire';
import { httpBridge } from './http-bridge';

const bridge = (window as { amigos?: Bridge }).amigos ?? httpBridge();

export const transport: Transport = {
  async dispatch(name, input, { signal, onProgress } = {}) {
    if (signal?.aborted) return { ok: false, failure: { code: 'cancelled', message: 'Cancelled.' } };
    const id = crypto.randomUUID();
    const cancel = (): void => bridge.cancel(id);
    signal?.addEventListener('abort', cancel);
    try {
      return await bridge.call({ id, name, input }, (progress) => onProgress?.(progress));
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  },
  subscribe: bridge.subscribe,
};

/** Runs `save` when the window or tab is about to close. Returns the way to withdraw it. */
export const beforeClose = bridge.beforeClose;

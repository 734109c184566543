import type { AppEvent, Result } from '../../shared/api/transport';
import type { Bridge, CallReply } from '../../shared/api/wire';

const RECONNECT_MS = 2000;
const LOST =
  'The connection to “amigos serve” is lost. If it has stopped, start it again and open the new link.';

async function* readLines<Line>(response: Response): AsyncGenerator<Line> {
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let partial = '';
  for (let chunk = await reader?.read(); chunk?.value !== undefined; chunk = await reader?.read()) {
    const [first, ...lines] = chunk.value.split('\n');
    lines.unshift(partial + first);
    partial = lines.pop() ?? '';
    for (const line of lines) yield JSON.parse(line);
  }
}

const failed = (code: string, message: string): Result => ({ ok: false, failure: { code, message } });

/** Passes on the host's events for as long as the page lives. */
async function followEvents(emit: (event: AppEvent) => void): Promise<never> {
  for (;;) {
    try {
      const response = await fetch('api/events');
      if (response.ok) {
        // Anything may have changed while nobody was listening.
        emit({ type: 'changed', files: [] });
        for await (const event of readLines<AppEvent>(response)) emit(event);
      }
    } catch {
      // The next command that the user runs reports the lost connection.
    }
    await new Promise((resolve) => setTimeout(resolve, RECONNECT_MS));
  }
}

/** The way to `amigos serve`. Routes are relative, so they carry the token in the page's own address. */
export function httpBridge(): Bridge {
  const listeners = new Set<(event: AppEvent) => void>();
  const announce = (event: AppEvent): void => listeners.forEach((listener) => listener(event));
  // A browser allows six connections to a host, so one tab listens for all of them.
  const tabs = new BroadcastChannel(location.pathname);
  tabs.onmessage = ({ data }) => announce(data);
  void navigator.locks.request(location.pathname, () =>
    followEvents((event) => {
      announce(event);
      tabs.postMessage(event);
    }),
  );

  let leaving = false;
  addEventListener('beforeunload', () => (leaving = true));
  addEventListener('pagehide', () => (leaving = true));
  for (const sign of ['pageshow', 'keydown', 'pointerdown']) addEventListener(sign, () => (leaving = false));
  const post = (route: string, value: unknown): Promise<Response> => {
    const body = new Blob([JSON.stringify(value)], { type: 'application/json' });
    // Only a small request may outlive its page.
    return fetch(route, { method: 'POST', body, keepalive: leaving && body.size < 60_000 });
  };

  const sent = new Map<string, Promise<Response>>();
  return {
    async call(request, onProgress) {
      try {
        const sending = post('api/call', request);
        sent.set(request.id, sending);
        const response = await sending;
        if (!response.ok) return failed('refused', await response.text());
        for await (const reply of readLines<CallReply>(response)) {
          if ('result' in reply) return reply.result;
          onProgress(reply.progress);
        }
        return failed('disconnected', LOST);
      } catch {
        return failed('disconnected', LOST);
      } finally {
        sent.delete(request.id);
      }
    },
    // It waits until the host has the call, which it could otherwise overtake.
    cancel: (id) =>
      void sent
        .get(id)
        ?.then(() => post('api/cancel', { id }))
        .catch(() => undefined),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
    beforeClose(save) {
      addEventListener('pagehide', save);
      return () => removeEventListener('pagehide', save);
    },
  };
}

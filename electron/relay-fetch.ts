import type { RequestContext, RequestOptions } from './peer';

// Core asks through the main process, whose network stack knows the system's proxies and certificates.

export interface RelayedRequest {
  url: string;
  method: string;
  headers: [string, string][];
  redirect: RequestRedirect;
  body?: Uint8Array<ArrayBuffer>;
}

/** The head comes first, then the body piece by piece. */
type Piece = { status: number; headers: [string, string][] } | { bytes: Uint8Array };

export const WITHOUT_BODY = [204, 205, 304];

/** The main process's half. */
export async function answerFetch(
  send: (url: string, init: RequestInit) => Promise<Response>,
  { url, ...init }: RelayedRequest,
  { signal, progress }: RequestContext,
): Promise<void> {
  // Chromium would also read file: addresses.
  if (!/^https?:/.test(url)) throw new Error('Only http and https addresses can be asked.');
  const { status, headers, body } = await send(url, { ...init, signal, cache: 'no-store' });
  progress({ status, headers: [...headers] } satisfies Piece);
  const reader = body?.getReader();
  signal.addEventListener('abort', () => void reader?.cancel().catch(() => undefined));
  for (let chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
    progress({ bytes: chunk.value } satisfies Piece);
  }
}

/** Core's half. */
export function relayedFetch(
  ask: (request: RelayedRequest, options: RequestOptions) => Promise<void>,
): typeof fetch {
  return async (input, init) => {
    const request = new Request(input, init);
    const { url, method, redirect } = request;
    const sent = request.body ? new Uint8Array(await request.arrayBuffer()) : undefined;
    // Chromium sets the length itself, and refuses a request that states it.
    const headers = [...request.headers].filter(([name]) => name !== 'content-length');
    const signal = init?.signal ?? request.signal;
    signal.throwIfAborted();

    return new Promise((resolve, reject) => {
      const relay = new AbortController();
      let stream: ReadableStreamDefaultController<Uint8Array>;
      const body = new ReadableStream<Uint8Array>({
        start: (controller) => void (stream = controller),
        cancel: () => relay.abort(),
      });
      const fail = (error: unknown): void => {
        reject(error);
        stream.error(error);
        relay.abort();
      };
      const abort = (): void => fail(signal.reason);
      const onProgress = (piece: Piece): void => {
        if (relay.signal.aborted) return;
        if ('bytes' in piece) stream.enqueue(piece.bytes);
        else resolve(new Response(WITHOUT_BODY.includes(piece.status) ? null : body, piece));
      };
      signal.addEventListener('abort', abort);
      ask({ url, method, headers, redirect, body: sent }, { signal: relay.signal, onProgress })
        .then(() => relay.signal.aborted || stream.close())
        .catch((cause: Error) => fail(new TypeError('fetch failed', { cause })))
        .finally(() => signal.removeEventListener('abort', abort));
    });
  };
}

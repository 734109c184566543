import { net } from 'electron';
import { WITHOUT_BODY } from './relay-fetch';

// Electron decodes a header, such as an attachment's name, as UTF-8, and a Response takes only bytes.
function headersOf(received: Record<string, string | string[]>): [string, string][] {
  return Object.entries(received).map(([name, value]) => [
    name,
    Buffer.from(String(value)).toString('latin1'),
  ]);
}

/** A fetch with `redirect: 'manual'`. Where Node's gives the redirect, `net.fetch` fails and hides where it led. */
export function fetchUnfollowed(
  url: string,
  { method, headers, body, signal }: RequestInit,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const request = net.request({ url, method, redirect: 'manual', cache: 'no-store' });
    new Headers(headers).forEach((value, name) => request.setHeader(name, value));
    signal?.addEventListener('abort', () => {
      reject(signal.reason);
      request.abort();
    });
    request.on('error', reject);
    request.on('redirect', (status, _method, location) => {
      resolve(new Response(null, { status, headers: { location } }));
      request.abort();
    });
    request.on('response', (response) => {
      const stream = new ReadableStream<Uint8Array>({
        start(controller) {
          response.on('data', (chunk) => signal?.aborted || controller.enqueue(chunk));
          response.on('end', () => signal?.aborted || controller.close());
          response.on('error', (error) => controller.error(error));
        },
      });
      const status = response.statusCode;
      try {
        resolve(
          new Response(WITHOUT_BODY.includes(status) ? null : stream, {
            status,
            headers: headersOf(response.headers),
          }),
        );
      } catch (error) {
        // A status that HTTP does not have must not end the main process.
        reject(error);
      }
    });
    request.end(body ? Buffer.from(body as Uint8Array) : undefined);
  });
}

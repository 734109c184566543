import { setTimeout as sleep } from 'node:timers/promises';
import type { z } from 'zod';
import { isLoopback, isWithin, parseUrl } from '../../shared/trackers/connection';
import {
  connectionFault,
  faultIn,
  isWebPage,
  TrackerFault,
  unreadable,
  type Answer,
  type Asked,
} from './faults';

const ATTEMPTS = 3;
const PAUSE_MS = 250;
const LONGEST_WAIT_MS = 30_000;
const SILENCE_MS = 60_000;
const MOST_REDIRECTS = 5;
const LARGEST_ANSWER = 100 * 2 ** 20;

/** What a connection lends to its channel. */
export interface Access {
  token: string;
  renewal: string;
  fetch: typeof fetch;
  signal: AbortSignal;
  onWait?(ms: number): void;
}

interface Sending {
  method?: string;
  headers?: Record<string, string>;
  body?: string;
  /** Sending it twice could add something twice. */
  once?: boolean;
}

/**
 * The only holder of a token. The trackers' libraries get none and send through here, so whatever address they take
 * from a redirect, a paging link or an attachment, the token goes only to `homes`.
 */
export class Channel {
  private readonly asked: Asked;

  constructor(
    /** The API's address first. */
    private readonly homes: [string, ...string[]],
    private readonly authorization: string,
    private readonly access: Access,
  ) {
    const secrets = [access.token, authorization.replace(/^\w+ /, '')];
    this.asked = { host: new URL(homes[0]).host, renewal: access.renewal, secrets };
  }

  private isHome(url: string | URL): boolean {
    return this.homes.some((home) => isWithin(url, home));
  }

  /** Asks the API. What comes back is a success, and is JSON. */
  async send(url: string, sending: Sending): Promise<Answer & { json: unknown }> {
    return this.patiently(sending.once, async () => {
      const answer = await this.follow(new URL(url), sending, LARGEST_ANSWER, (to) => this.isHome(to));
      const fault = faultIn(answer, this.asked);
      if (fault) throw fault;
      try {
        return { ...answer, json: JSON.parse(new TextDecoder().decode(answer.body)) };
      } catch {
        throw unreadable(this.asked.host);
      }
    });
  }

  /** Trackers keep files in stores on other servers, and redirect there. Those are asked without the token. */
  async download(link: string, limit: number, isStore = false): Promise<Buffer> {
    if (!isStore && !this.isHome(link))
      throw new TrackerFault('elsewhere', 'Its link leads outside the tracker, and was not followed.');
    const isLocal = isLoopback(new URL(this.homes[0]));
    const mayAsk = (to: URL): boolean =>
      this.isHome(to) || (isLoopback(to) ? isLocal : to.protocol === 'https:');
    return this.patiently(false, async () => {
      const answer = await this.follow(new URL(link), {}, limit, mayAsk);
      const isFile =
        answer.status === 200 && /^attachment/i.test(answer.headers.get('content-disposition') ?? '');
      const fault = isFile && isWebPage(answer) ? undefined : faultIn(answer, this.asked);
      if (fault) throw fault;
      return answer.body;
    });
  }

  /** An answer in the shape that the code relies on. */
  read<Schema extends z.ZodType>(schema: Schema, answer: unknown): z.output<Schema> {
    const { success, data } = schema.safeParse(answer);
    if (!success) throw unreadable(this.asked.host);
    return data;
  }

  private async patiently<T>(once: boolean | undefined, attempt: () => Promise<T>): Promise<T> {
    for (let count = 1; ; count++) {
      try {
        return await attempt();
      } catch (error) {
        if (!(error instanceof TrackerFault) || count === ATTEMPTS || (once && error.mayHaveArrived))
          throw error;
        const { retryAfterMs = Infinity } = error;
        if (retryAfterMs > LONGEST_WAIT_MS) throw error;
        if (retryAfterMs > 0) this.access.onWait?.(retryAfterMs);
        await sleep(Math.max(retryAfterMs, PAUSE_MS * count), undefined, { signal: this.access.signal });
      }
    }
  }

  private async follow(
    first: URL,
    sending: Sending,
    limit: number,
    mayAsk: (to: URL) => boolean,
  ): Promise<Answer> {
    const { host, renewal } = this.asked;
    let url: URL | undefined = first;
    for (let count = 0; count <= MOST_REDIRECTS; count++) {
      if (!url || !mayAsk(url))
        throw new TrackerFault(
          'elsewhere',
          `${host} points to ${url ? url.origin + url.pathname.slice(0, 60) : 'another place'}, which is outside this tracker. Nothing was sent there. If the tracker has moved, connect its new address. If that is a sign-in page, the token may have expired. ${renewal}`,
        );
      const answer = await this.exchange(url, sending, limit);
      const location = answer.headers.get('location');
      if (answer.status < 300 || answer.status > 308 || !location) return answer;
      // "See other" can follow a comment that was saved.
      if (sending.once && answer.status < 307) throw unreadable(host);
      url = parseUrl(location, url);
    }
    throw new TrackerFault('redirects', `${host} keeps redirecting. Check the tracker’s address.`);
  }

  private async exchange(url: URL, { method, headers, body }: Sending, limit: number): Promise<Answer> {
    const { fetch: send, signal } = this.access;
    signal.throwIfAborted();
    const request = new AbortController();
    const stop = (): void => request.abort();
    const silence = setTimeout(stop, SILENCE_MS);
    signal.addEventListener('abort', stop);
    try {
      const response = await send(url, {
        method,
        body,
        headers: { ...headers, ...(this.isHome(url) && { authorization: this.authorization }) },
        redirect: 'manual',
        signal: request.signal,
      });
      const chunks: Uint8Array[] = [];
      const reader = response.body?.getReader();
      for (let size = 0, chunk = await reader?.read(); chunk?.value; chunk = await reader?.read()) {
        silence.refresh();
        chunks.push(chunk.value);
        if ((size += chunk.value.length) > limit)
          throw new TrackerFault('too-large', `${url.host} sent more than there is room for.`);
      }
      return { status: response.status, headers: response.headers, body: Buffer.concat(chunks) };
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof TrackerFault) throw error;
      if (!request.signal.aborted) throw connectionFault(error, url.host);
      throw new TrackerFault('stalled', `${url.host} sent nothing for a minute. Try again.`, undefined, true);
    } finally {
      clearTimeout(silence);
      signal.removeEventListener('abort', stop);
      stop();
    }
  }
}

export function basicAuthorization(user: string, token: string): string {
  return `Basic ${Buffer.from(`${user}:${token}`).toString('base64')}`;
}

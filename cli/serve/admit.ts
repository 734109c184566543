import { timingSafeEqual } from 'node:crypto';
import type { IncomingMessage } from 'node:http';

export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

// Any port will do, since a container or an SSH tunnel may forward ours under another number.
const LOOPBACK_HOST = /^(127\.0\.0\.1|localhost)(:\d+)?$/i;

function isToken(given: string, token: string): boolean {
  const [a, b] = [Buffer.from(given), Buffer.from(token)];
  return a.length === b.length && timingSafeEqual(a, b);
}

/**
 * Lets in only our own page, and returns what follows the token in the path. The token is part of the
 * path because a cookie would also be sent to every other port of this computer.
 */
export function admit({ headers, url = '' }: IncomingMessage, token: string): string {
  const { host = '', origin } = headers;
  if (!LOOPBACK_HOST.test(host))
    throw new Refusal(403, 'Three Amigos answers only to 127.0.0.1 and localhost.');
  if (origin !== undefined && origin !== `http://${host}`)
    throw new Refusal(403, 'Three Amigos answers only to its own page.');
  const [, given = '', route = ''] = /^\/([^/?]*)([^?]*)/.exec(url) ?? [];
  if (!isToken(given, token))
    throw new Refusal(401, 'Open the whole link that “amigos serve” printed. Each launch has a new one.');
  return route;
}

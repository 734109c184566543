import { Failure } from '../../shared/contract/failure';
import { describeWait, waitAskedFor } from '../models/faults';

/** A request that failed. */
export class TrackerFault extends Failure {
  constructor(
    readonly kind: string,
    message: string,
    /** The least wait before another attempt. Undefined when none would help. */
    readonly retryAfterMs?: number,
    /** The tracker may have done what was asked all the same. */
    readonly mayHaveArrived = false,
  ) {
    super(`tracker-${kind}`, message);
  }
}

export function isFault(error: unknown, ...kinds: string[]): error is TrackerFault {
  return error instanceof TrackerFault && kinds.includes(error.kind);
}

export interface Answer {
  status: number;
  headers: Headers;
  body: Buffer;
}

/** Whom a request went to, as a message needs it. */
export interface Asked {
  host: string;
  /** How to give this tracker a new token. */
  renewal: string;
  /** A server may repeat them. */
  secrets: string[];
}

const LONGEST_DETAIL = 300;
const UNSTATED_WAIT_MS = 60_000;

/** The reason in an error's JSON. Each tracker has its own fields for it. */
function reasonIn({ body }: Answer, { secrets }: Asked): string {
  let texts: unknown[];
  try {
    const { message, errorMessages, errors } = JSON.parse(String(body)) as Record<string, object | undefined>;
    texts = [message, errorMessages, Object.values(errors ?? {}).map((one) => one?.message ?? one)].flat();
  } catch {
    return '';
  }
  const said = texts.filter((text) => typeof text === 'string').join(' ');
  const safe = secrets.reduce((text, secret) => text.replaceAll(secret, '[token]'), said);
  return safe && ` It says: “${safe.replace(/\s+/g, ' ').slice(0, LONGEST_DETAIL)}”`;
}

function rateLimit({ headers }: Answer, { host }: Asked): TrackerFault {
  const reset = headers.get('x-ratelimit-reset') ?? '';
  const untilReset = (/^\d+$/.test(reset) ? Number(reset) * 1000 : Date.parse(reset)) - Date.now();
  const stated = headers.has('retry-after') ? waitAskedFor(headers) : Math.max(untilReset, 0);
  const wait = Number.isNaN(stated) ? UNSTATED_WAIT_MS : stated;
  const when = wait > 0 ? `in ${describeWait(wait)}` : 'later';
  return new TrackerFault(
    'rate-limit',
    `${host} is limiting how often it can be asked. Try again ${when}.`,
    wait,
  );
}

export function isWebPage({ headers, body }: Answer): boolean {
  const start = body.subarray(0, 200).toString();
  return Boolean(headers.get('content-type')?.includes('html')) || /^\s*<(?:!doctype html|html)/i.test(start);
}

/** What is wrong with an answer, if anything. A proxy's page can come with any status. */
export function faultIn(answer: Answer, asked: Asked): TrackerFault | undefined {
  const { status, headers } = answer;
  const { host, renewal } = asked;
  // Jira serves a bad token as it would a stranger, and Azure DevOps answers one with its sign-in page.
  const isStranger =
    /FAILED|DENIED/.test(headers.get('x-seraph-loginreason')?.replace(/AUTHORI[SZ]ATION_FAILED/, '') ?? '') ||
    headers.get('x-ausername') === 'anonymous';
  if (status === 401 || isStranger || (status === 203 && isWebPage(answer)))
    return new TrackerFault('token', `${host} did not accept the token. It may have expired. ${renewal}`);
  const reason = status < 300 ? '' : reasonIn(answer, asked);
  const isSpent = headers.get('x-ratelimit-remaining') === '0' || /rate limit/i.test(reason);
  if (status === 429 || (status === 403 && (isSpent || headers.has('retry-after'))))
    return rateLimit(answer, asked);
  const failed = status >= 500;
  if (isWebPage(answer))
    return new TrackerFault(
      'web-page',
      `A web page (HTTP ${status}) came back in place of an answer from ${host}. A proxy or a network sign-in may be in the way, or the address is wrong.`,
      failed ? 0 : undefined,
      failed || status < 300,
    );
  if (status < 300) return undefined;
  if (failed)
    return new TrackerFault('server', `${host} failed (HTTP ${status}). Try again later.${reason}`, 0, true);
  if (status === 403)
    return new TrackerFault('forbidden', `${host} does not allow this token to do that.${reason}`);
  if (status === 404 || status === 410)
    return new TrackerFault(
      'not-found',
      `${host} has nothing at this address, or hides it from this token. Check the tracker’s address and kind.${reason}`,
    );
  return new TrackerFault('rejected', `${host} rejected the request (HTTP ${status}).${reason}`);
}

/** Only the error's code is shown. Its message may hold a header. */
export function connectionFault(error: unknown, host: string): TrackerFault {
  const { code, message } = Object((error as Error).cause ?? error) as { code?: string; message?: string };
  const sign = code ?? /\bERR_[A-Z_]+/.exec(message ?? '')?.[0] ?? '';
  if (/CERT|SSL|TLS|SIGNATURE/.test(sign))
    return new TrackerFault(
      'certificate',
      `The certificate of ${host} is not trusted (${sign}). If your company issues its own, use the desktop app, or name its authority’s file in NODE_EXTRA_CA_CERTS.`,
    );
  if (/REFUSED|NOTFOUND|AI_AGAIN|UNREACH|NOT_RESOLVED|DISCONNECTED|CONNECT_TIMEOUT|PROXY/.test(sign))
    return new TrackerFault(
      'unreachable',
      `${host} cannot be reached (${sign}). Check the address and the network.`,
    );
  return new TrackerFault('dropped', `The connection to ${host} broke off. Try again.`, 0, true);
}

export function unreadable(host: string): TrackerFault {
  const message = `${host} sent an answer that cannot be read. Check the tracker’s address and kind.`;
  return new TrackerFault('unreadable', message, undefined, true);
}

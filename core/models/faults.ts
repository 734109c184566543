import { Failure } from '../../shared/contract/failure';
import { plural } from '../../shared/text/plural';
import type { Connection } from './client';

const LONGEST_WAIT_MS = 15_000;
const LONGEST_DETAIL = 300;

/** A model call that failed: what happened, what to do, and whether another attempt could help. */
export class ModelFault extends Failure {
  constructor(
    code: string,
    readonly happened: string,
    advice: string,
    /** The least wait before another attempt. Undefined when none would help. */
    readonly retryAfterMs?: number,
  ) {
    super(`model-${code}`, `${happened} ${advice}`);
  }
}

/** The fields that the two SDKs' errors share. */
interface SdkError extends Error {
  status?: number;
  headers?: Headers;
  type?: string | null;
  code?: string | number | null;
  errorCode?: string | null;
  apiMessage?: string | null;
  cause?: SdkError;
}

function hostOf({ url }: Connection): string {
  return new URL(url).host;
}

export function stalled(connection: Connection): ModelFault {
  const happened = `${hostOf(connection)} sent nothing for ${plural(connection.timeoutMs / 1000, 'second')}.`;
  return new ModelFault('stalled', happened, 'Try again, or allow a slow model more time in Settings.', 0);
}

/** A proxy's or a sign-in portal's page would otherwise surface as a puzzling parse error. */
export function refusingPages(connection: Connection): typeof fetch {
  return async (input, init) => {
    const response = await connection.fetch.call(undefined, input, init);
    if (!response.headers.get('content-type')?.includes('html')) return response;
    void response.body?.cancel().catch(() => undefined);
    throw new ModelFault(
      'web-page',
      `A web page (HTTP ${response.status}) came back in place of an answer from ${hostOf(connection)}.`,
      'A proxy or a network sign-in may be in the way, or the address is wrong. Check both.',
      response.status >= 500 ? 0 : undefined,
    );
  };
}

export function waitAskedFor(headers: Headers | undefined): number {
  const header = headers?.get('retry-after') ?? '0';
  const wait = /^[\d.]+$/.test(header) ? Number(header) * 1000 : Date.parse(header) - Date.now();
  return wait > 0 ? wait : 0;
}

export function describeWait(ms: number): string {
  if (ms < 120_000) return plural(Math.ceil(ms / 1000), 'second');
  return ms < 7_200_000
    ? plural(Math.ceil(ms / 60_000), 'minute')
    : plural(Math.ceil(ms / 3_600_000), 'hour');
}

function busy(code: string, happened: string, error: SdkError): ModelFault {
  const wait = waitAskedFor(error.headers);
  return wait > LONGEST_WAIT_MS
    ? new ModelFault(code, happened, `It asks for a wait of ${describeWait(wait)}. Try again then.`)
    : new ModelFault(code, happened, 'Try again in a few minutes, or choose another model.', wait);
}

function answered(error: SdkError, host: string, said: string): ModelFault {
  const { status = 0, type } = error;
  const signs = `${type} ${error.code} ${error.errorCode} ${said}`;
  if (
    status === 402 ||
    /spend.limit|insufficient_quota|billing_error|usage limits|credit balance/i.test(signs)
  ) {
    const advice = 'Raise the limit or add credit with the provider, or use another key.';
    return new ModelFault('spend-cap', `The account at ${host} cannot spend more: ${said}`, advice);
  }
  if (status === 401) {
    const advice =
      'Enter a valid one in Settings, or set it in the environment (see “amigos models --help”).';
    return new ModelFault('bad-key', `${host} did not accept the API key.`, advice);
  }
  if (/anthropic-workspace-id/.test(said) || (status === 404 && /workspace/i.test(said))) {
    const advice =
      'Enter the workspace’s id in Settings, or with “amigos models --anthropic-workspace ID”. The Claude Console lists it under Settings → Workspaces.';
    return new ModelFault(
      'workspace',
      `${host} needs to know which workspace this key acts in: ${said}`,
      advice,
    );
  }
  if (status === 403) {
    const advice = 'Ask the account’s administrator for access, or choose another model.';
    return new ModelFault('forbidden', `${host} does not allow this: ${said}`, advice);
  }
  if (status === 404) {
    const advice = 'Check the address, and choose a model from the list in Settings.';
    return new ModelFault('not-found', `${host} does not know this model or address: ${said}`, advice);
  }
  if (status === 413 || /context.(length|size|window)|prompt is too long/i.test(signs)) return tooLong();
  if (status === 429 || type === 'rate_limit_error')
    return busy('rate-limit', `${host} is limiting how often it can be asked.`, error);
  if (status === 529 || type === 'overloaded_error')
    return busy('overloaded', `${host} is overloaded.`, error);
  if (status === 0 || status === 408 || status === 409 || status >= 500)
    return busy('server', `${host} failed: ${said}`, error);
  const advice = 'Check the model and its effort in Settings, or choose another model.';
  return new ModelFault('rejected', `${host} rejected the request: ${said}`, advice);
}

export function tooLong(): ModelFault {
  const advice = 'Shorten or split the story, or choose a model with a larger context.';
  return new ModelFault('too-long', 'The story is more than this model can read at once.', advice);
}

/** A server's words as one short sentence. Some servers repeat the key that they were given. */
export function quoted(words: string, { key }: Connection): string {
  const safe = (key ? words.replaceAll(key, '[key]') : words).replace(/\s+/g, ' ').trim();
  return `“${safe.slice(0, LONGEST_DETAIL).replace(/\.$/, '')}”.`;
}

/** The server's words, if it answered with an error that another request might avoid. */
export function objectionIn(thrown: unknown): { status: number; words: string } | undefined {
  if (!(thrown instanceof Error)) return undefined;
  const { status = 0, apiMessage, message } = thrown as SdkError;
  // llama.cpp answers 500 to what its model cannot do, and routers answer 404.
  return [400, 404, 413, 422, 500].includes(status) ? { status, words: apiMessage ?? message } : undefined;
}

/** Puts whatever an SDK threw into words. */
export function faultOf(thrown: unknown, connection: Connection): ModelFault {
  const error = (thrown instanceof Error ? thrown : new Error(String(thrown))) as SdkError;
  const chain = [error];
  for (let cause = error.cause; cause instanceof Error; cause = cause.cause) chain.push(cause);
  const known = chain.find((link) => link instanceof ModelFault);
  if (known) return known as ModelFault;

  const host = hostOf(connection);
  if (error.status || error.type)
    return answered(error, host, quoted(error.apiMessage ?? error.message, connection));
  const signs = chain.map(({ code, message }) => `${code} ${message}`).join(' ');
  if (/timed out|streamIdleTimeout|(Headers|Body) Timeout/i.test(signs)) return stalled(connection);
  const said = quoted(chain.at(-1)?.message ?? '', connection);
  if (/CERT|certificate/i.test(signs)) {
    const advice = 'If your network inspects traffic, name its certificate in NODE_EXTRA_CA_CERTS.';
    return new ModelFault('unreachable', `The certificate of ${host} is not trusted: ${said}`, advice);
  }
  if (
    /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UNREACH|net::ERR_(NAME|INTERNET|PROXY|CONNECTION_REFUSED)/.test(signs)
  ) {
    const advice = 'Check the network, the address and that the server is running.';
    return new ModelFault('unreachable', `${host} cannot be reached: ${said}`, advice, 0);
  }
  return new ModelFault(
    'broken',
    `The answer from ${host} broke off: ${said}`,
    'Check the network and try again.',
    0,
  );
}

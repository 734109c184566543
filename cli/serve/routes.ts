import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { z } from 'zod';
import { callRequestSchema, type PageCalls } from '../../core/pages/page-calls';
import { readPageFile, SECURITY_HEADERS } from '../../core/pages/page-files';
import type { Session } from '../../core/session/session';
import type { AppEvent } from '../../shared/api/transport';
import type { CallReply } from '../../shared/api/wire';
import { failureOf } from '../../shared/contract/failure';
import { admit, Refusal } from './admit';

const BODY_LIMIT_MB = 100;

async function readJson<T>(request: IncomingMessage, schema: z.ZodType<T>): Promise<T> {
  const limit = BODY_LIMIT_MB * 2 ** 20;
  const length = Number(request.headers['content-length'] ?? NaN);
  if (Number.isNaN(length)) throw new Refusal(411, 'A request must state its length.');
  if (length > limit) throw new Refusal(413, `A request can hold at most ${BODY_LIMIT_MB} MB.`);
  const chunks: Buffer[] = [];
  for await (const chunk of request) chunks.push(chunk);
  try {
    return schema.parse(JSON.parse(Buffer.concat(chunks).toString()));
  } catch {
    throw new Refusal(400, 'The request is not the JSON that this route takes.');
  }
}

/** Starts a reply of one JSON document a line. */
function openStream(response: ServerResponse): (line: CallReply | AppEvent) => void {
  response.writeHead(200, { ...SECURITY_HEADERS, 'Content-Type': 'application/x-ndjson' }).flushHeaders();
  return (line) => {
    if (!response.writableEnded) response.write(`${JSON.stringify(line)}\n`);
  };
}

function refuse(response: ServerResponse, error: unknown): void {
  if (response.headersSent) return void response.destroy();
  const headers = { ...SECURITY_HEADERS, 'Content-Type': 'text/plain; charset=utf-8', Connection: 'close' };
  const { status, message } = error instanceof Refusal ? error : { ...failureOf(error), status: 500 };
  response.writeHead(status, headers).end(message);
}

export function createRoutes(session: Session, calls: PageCalls, token: string): RequestListener {
  async function answer(request: IncomingMessage, response: ServerResponse): Promise<unknown> {
    const route = admit(request, token);
    switch (`${request.method} ${route}`) {
      case 'GET ':
        return response.writeHead(308, { ...SECURITY_HEADERS, Location: `/${token}/` }).end();
      case 'POST /api/call': {
        const call = await readJson(request, callRequestSchema);
        const send = openStream(response);
        response.on('close', () => calls.cancel(call.id));
        send({ result: await calls.run(call, (progress) => send({ progress })) });
        return response.end();
      }
      case 'POST /api/cancel':
        calls.cancel((await readJson(request, z.object({ id: z.string() }))).id);
        return response.writeHead(204, SECURITY_HEADERS).end();
      case 'GET /api/events':
        return response.on('close', session.subscribe(openStream(response)));
    }
    const file = request.method === 'GET' && (await readPageFile(session.host.productFolder, route.slice(1)));
    if (!file) throw new Refusal(404, 'There is no such page.');
    return response.writeHead(200, file.headers).end(file.body);
  }
  return (request, response) => void answer(request, response).catch((error) => refuse(response, error));
}

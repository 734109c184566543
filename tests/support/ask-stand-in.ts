import { onTestFinished } from 'vitest';
import { z } from 'zod';
import { askModel } from '../../core/models/ask-model';
import { modelServer } from './model-server';

const schema = z.object({ colour: z.enum(['red', 'green']), why: z.string() });
export const QUESTION = { system: 'Pick a colour.', context: 'A glossary', prompt: 'Which?', schema };
export const GOOD = { json: { colour: 'green', why: 'It is the colour of an example' } };

/** A model on a stand-in. With `address`, the client believes that it talks to that service; the stand-in gets every request. */
export async function askStandIn(provider, { respond, address, maxTokens = 1000, ...kind } = {}) {
  const server = await modelServer(respond, kind);
  onTestFinished(server.close);
  const real = provider === 'anthropic' ? server.url : server.endpoint;
  const url = address ?? real;
  const toStandIn = (asked, init) => fetch(real + String(asked).slice(url.length), init);
  const connection = { provider, url, key: server.key, timeoutMs: 60_000, fetch: toStandIn };
  const sent = [];
  const options = { signal: new AbortController().signal, onRequest: (request) => sent.push(request) };
  const ask = (question = QUESTION) =>
    askModel({ provider, model: 'some-model', maxTokens, connection }, question, options);
  return { server, sent, ask };
}

import { once } from 'node:events';
import { createServer } from 'node:http';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Peer } from './peer';
import { answerFetch, relayedFetch } from './relay-fetch';

const to = (peer) => (message) => setImmediate((copy) => peer().receive(copy), structuredClone(message));
const main = new Peer(
  to(() => core),
  { fetch: (request, answering) => answerFetch(fetch, request, answering) },
);
const core = new Peer(
  to(() => main),
  {},
);
const relayed = relayedFetch((request, options) => core.ask('fetch', request, options));

const server = createServer();
let url;
beforeAll(async () => {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  url = `http://127.0.0.1:${server.address().port}/`;
});
afterAll(() => server.close().closeAllConnections());

/** An exchange that has got as far as the first piece of the body. */
async function halfway(init) {
  const options = relayed(url, init);
  const [request, reply] = await once(server, 'request');
  reply.writeHead(429, { 'retry-after': '3' }).write('first');
  const response = await options;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  expect((await reader.read()).value).toBe('first');
  return { request, reply, response, reader };
}

test('a request goes over whole, and its answer comes back as it is written', async () => {
  const { request, reply, response, reader } = await halfway({
    method: 'POST',
    headers: { authorization: 'Bearer a' },
    body: 'café',
  });
  expect([request.headers.authorization, String(await request.toArray())]).toEqual(['Bearer a', 'café']);
  expect([response.status, response.headers.get('retry-after')]).toEqual([429, '3']);
  reply.end('last');
  expect([(await reader.read()).value, (await reader.read()).done]).toEqual(['last', true]);
});

test('cancelling ends the connection', async () => {
  const controller = new AbortController();
  const { reply, reader } = await halfway({ signal: controller.signal });
  controller.abort();
  await expect(reader.read()).rejects.toMatchObject({ name: 'AbortError' });
  await once(reply, 'close');
});

test('a dropped connection fails the body rather than ending it', async () => {
  const { reply, reader } = await halfway();
  reply.destroy();
  await expect(reader.read()).rejects.toThrow('fetch failed');
});

test('only web addresses are asked', async () => {
  await expect(relayed('data:,a')).rejects.toMatchObject({
    cause: { message: expect.stringContaining('Only http') },
  });
});

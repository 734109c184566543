import { once } from 'node:events';
import { readdirSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { modelServer } from './support/model-server';
import { sandbox } from './support/sandbox';
import { startServe } from './support/serve';
import { readyStory, testWorkspace } from './support/workspace';

let box, model, server, port, token;
beforeAll(async () => {
  [box, model] = await Promise.all([testWorkspace(), modelServer()]);
  server = await startServe(box, { env: model.env });
  ({ port } = new URL(server.url));
  token = new URL(server.url).pathname.split('/')[1];
});
afterAll(() => Promise.all([server.stop(), model.close()]));

/** Unlike fetch, this sends the path and the Host header as they are given. */
async function open(route, { body, ...options } = {}) {
  const sent = request({
    host: '127.0.0.1',
    port,
    path: route,
    method: body ? 'POST' : 'GET',
    agent: false,
    ...options,
  });
  return (await once(sent.end(body), 'response'))[0];
}

async function ask(route, options) {
  const response = await open(route, options);
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

const callBody = (name, input = {}) => JSON.stringify({ id: name, name, input });
const resultIn = (body) => JSON.parse(body.trim().split('\n').at(-1)).result;
const call = async (name, input) =>
  resultIn((await ask(`/${token}/api/call`, { body: callBody(name, input) })).body);

describe('who is let in', () => {
  const adding = callBody('backlog.import', { files: [{ name: 'a.md', base64: btoa('Dark mode') }] });
  const statuses = (prefix, headers) =>
    Promise.all([
      ask(`${prefix}/`, { headers }),
      ask(`${prefix}/api/events`, { headers }),
      ask(`${prefix}/api/call`, { headers, body: adding }),
    ]).then((replies) => replies.map(({ status }) => status));

  test('nobody without the whole token', async () => {
    for (const prefix of ['', `/${token.slice(1)}`, `/${token}0`, `/${'0'.repeat(token.length)}`])
      expect(await statuses(prefix), prefix).toEqual([401, 401, 401]);
    expect(box.workspace.list('specs/stories')).toEqual([]);
  });

  test.each([
    { host: 'other.example' },
    { host: '127.0.0.1.other.example' },
    { host: 'localhost@other.example' },
    { origin: 'https://other.example' },
    { origin: 'http://127.0.0.1:1' },
    { origin: 'null' },
  ])('nobody with the header %j, even with the token', async (headers) => {
    expect(await statuses(`/${token}`, headers)).toEqual([403, 403, 403]);
    expect(box.workspace.list('specs/stories')).toEqual([]);
  });

  test('its own page, also through a forwarded port', async () => {
    const page = await ask(`/${token}/`, {
      headers: { host: 'localhost:8080', origin: 'http://localhost:8080' },
    });
    expect(page.status).toBe(200);
    expect(page.headers['content-security-policy']).toContain("script-src 'self';");
    expect(page.headers['referrer-policy']).toBe('no-referrer');
    expect(page.headers).not.toHaveProperty('access-control-allow-origin');
    expect((await ask(`/${token}`)).headers.location).toBe(`/${token}/`);
  });

  test('each launch has its own token, on loopback, and a port in use is named', async () => {
    const other = await startServe(box);
    await other.stop();
    expect(other.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/[0-9a-f]{48}\/$/);
    expect(other.url).not.toContain(token);
    expect(await box.amigos(['serve', '--port', port])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`Port ${port} is in use`),
    });
  });
});

describe('what it is confined to', () => {
  test.each([
    '../cli/amigos.js',
    '..%2Fcli%2Famigos.js',
    '..\\cli\\amigos.js',
    'specs/amigos.json',
    '%00.js',
  ])('the page’s files, and not %s', async (file) => {
    expect((await ask(`/${token}/${file}`)).status).toBe(404);
  });

  test('its workspace', async () => {
    const outside = await testWorkspace();
    const { id } = await outside.addStory(readyStory());
    expect(await call('workspace.open', { recent: outside.root })).toMatchObject({
      failure: { code: 'confined' },
    });
    const reference = path.relative(
      path.join(box.root, 'specs/stories'),
      path.join(outside.root, 'specs/stories', id),
    );
    expect(await call('story.get', { story: reference })).toMatchObject({ failure: { code: 'not-found' } });
    expect((await call('workspace.state')).value.workspace.root).toBe(box.root);
  });

  test('its folder, even where a link leads out of it', async () => {
    const [linked, outside] = [await testWorkspace(), sandbox()];
    symlinkSync(outside.root, path.join(linked.root, 'specs/stories'), 'junction');
    symlinkSync(outside.root, path.join(linked.root, 'amigos-example'), 'junction');
    const other = await startServe(linked);
    const post = async (...command) =>
      resultIn(
        await (await fetch(`${other.url}api/call`, { method: 'POST', body: callBody(...command) })).text(),
      );
    const results = [
      await post('backlog.import', { files: [{ name: 'a.md', base64: btoa('Dark mode') }] }),
      await post('workspace.openExample'),
    ];
    await other.stop();
    expect(results.map(({ ok }) => ok)).toEqual([false, false]);
    expect(readdirSync(outside.root)).toEqual([]);
  });

  test('and the key stays with it', async () => {
    expect(JSON.stringify(await call('personas.status')) + server.output()).not.toContain(model.key);
  });
});

test('a bad request is refused, and the next is answered', async () => {
  expect((await ask(`/${token}/api/call`, { body: '{' })).status).toBe(400);
  expect(
    (await ask(`/${token}/api/call`, { method: 'POST', headers: { 'content-length': 2 ** 30 } })).status,
  ).toBe(413);
  expect(await call('story.constructor')).toMatchObject({ failure: { code: 'unknown-command' } });
  expect(await call('backlog.import', { files: 'a' })).toMatchObject({ failure: { code: 'invalid-input' } });
});

test('a change made outside reaches the page', async () => {
  const events = await open(`/${token}/api/events`);
  let heard = '';
  events.on('data', (chunk) => (heard += chunk));
  await call('workspace.state');
  await expect
    .poll(() => box.write('features/a.feature', `Feature: ${Date.now()}`) ?? heard, {
      timeout: 30_000,
      interval: 500,
    })
    .toContain('features/a.feature');
  events.destroy();
});

test('progress streams, and a call can be cancelled halfway', async () => {
  const { id } = await box.addStory(readyStory());
  model.script({ json: { says: 'A first thought. '.repeat(100) }, fault: 'stall' });
  let body = '';
  for await (const chunk of await open(`/${token}/api/call`, {
    body: callBody('personas.refine', { story: id }),
  })) {
    body += chunk;
    if (body.includes('A first thought'))
      await ask(`/${token}/api/cancel`, { body: '{"id":"personas.refine"}' });
  }
  expect(resultIn(body)).toMatchObject({ failure: { code: 'cancelled' } });
});

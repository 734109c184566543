import { afterAll, describe, expect, test } from 'vitest';
import { z } from 'zod';
import { modelServer } from '../../tests/support/model-server';
import { asData, askModel } from './ask-model';

const schema = z.object({ colour: z.enum(['red', 'green']), why: z.string() });
const question = { system: 'Pick a colour.', context: 'A glossary', prompt: 'Which?', schema };
const good = { json: { colour: 'green', why: 'It is the colour of an example' } };
const servers = [];
afterAll(() => Promise.all(servers.map((server) => server.close())));

async function setUp(provider, { timeoutMs = 60_000, ...connection } = {}) {
  const server = await modelServer();
  servers.push(server);
  const url = provider === 'anthropic' ? server.url : server.endpoint;
  const model = {
    provider,
    model: 'claude-sonnet-5-6',
    maxTokens: 1000,
    connection: { provider, url, key: server.key, timeoutMs, fetch, ...connection },
  };
  const ask = (options, asked = question) =>
    askModel(model, asked, { signal: new AbortController().signal, ...options });
  return { server, model, ask };
}

const after = (seconds) => ({ 'retry-after': String(seconds) });

// The fault, the reply that causes it, the code and words that the user gets, and the attempts made when it persists.
const SHARED = [
  ['no credit', { status: 402, type: 'billing_error' }, 'spend-cap', /add credit/, 1],
  ['no permission', { status: 403, type: 'permission_error' }, 'forbidden', /administrator/, 1],
  ['an unknown model', { status: 404, type: 'not_found_error' }, 'not-found', /choose a model/, 1],
  [
    'a rejected request',
    { status: 400, message: 'needs 30-day retention' },
    'rejected',
    /30-day retention/,
    1,
  ],
  ['too large a request', { status: 413 }, 'too-long', /split the story/, 2],
  ['a short retry-after', { status: 429, headers: after(1) }, 'rate-limit', /few minutes/, 3],
  ['a long retry-after', { status: 429, headers: after(3600) }, 'rate-limit', /wait of 60 minutes/, 1],
  [
    'a retry-after date',
    { status: 503, headers: after(new Date(Date.now() + 864e5).toUTCString()) },
    'server',
    /24 hours/,
    1,
  ],
  ['overload', { status: 529, type: 'overloaded_error' }, 'overloaded', /overloaded/, 3],
  ['a server error', { status: 500 }, 'server', /It failed/, 3],
  ['an error inside the stream', { ...good, fault: 'overloaded_error' }, 'overloaded', /overloaded/, 3],
  ['a dropped socket', { ...good, fault: 'drop' }, 'broken', /broke off/, 3],
  ['a stream that ends early', { ...good, fault: 'end' }, 'broken', /broke off/, 3],
  ['a sign-in page', { html: 200 }, 'web-page', /proxy/, 1],
  ['a gateway’s error page', { html: 502 }, 'web-page', /HTTP 502/, 3],
  ['invalid JSON', { text: '{"colour": ' }, 'invalid-answer', /not valid JSON/, 3],
  ['no text', { text: '' }, 'invalid-answer', /empty/, 3],
  ['JSON of another shape', { text: '{"colour":"blue","why":""}' }, 'invalid-answer', /colour/, 3],
];
const FAULTS = {
  anthropic: [
    ...SHARED,
    [
      'a spend cap',
      { status: 429, type: 'rate_limit_error', code: 'enforced_spend_limit_reached' },
      'spend-cap',
      /limit/,
      1,
    ],
    [
      'the account’s own limit',
      { status: 400, message: 'You have reached your specified API usage limits' },
      'spend-cap',
      /limit/,
      1,
    ],
    ['truncation', { ...good, stop: 'max_tokens' }, 'truncated', /2,000 tokens/, 2],
    ['a full context', { ...good, stop: 'model_context_window_exceeded' }, 'too-long', /larger context/, 2],
    [
      'a refusal',
      { ...good, stop: 'refusal', details: { explanation: 'Not this' } },
      'refused',
      /Not this/,
      1,
    ],
    [
      'failed enforcement',
      { ...good, stop: 'schema_enforcement_failed' },
      'invalid-answer',
      /schema_enforcement/,
      3,
    ],
    ['a tool call', { ...good, stop: 'tool_use' }, 'invalid-answer', /tool_use/, 3],
    ['a stop sequence', { ...good, stop: 'stop_sequence' }, 'invalid-answer', /stop_sequence/, 3],
    ['endless pauses', { text: '{', stop: 'pause_turn' }, 'invalid-answer', /pause_turn/, 9],
  ],
  'openai-compatible': [
    ...SHARED,
    ['a spend cap', { status: 429, code: 'insufficient_quota' }, 'spend-cap', /limit/, 1],
    ['truncation', { ...good, stop: 'length' }, 'truncated', /2,000 tokens/, 2],
    ['a full context', { status: 400, type: 'exceed_context_size_error' }, 'too-long', /larger context/, 2],
    ['a refusal', { text: '', refusal: 'Not this' }, 'refused', /Not this/, 1],
    ['a content filter', { ...good, stop: 'content_filter' }, 'refused', /content_filter/, 1],
  ],
};

describe.concurrent.each(Object.keys(FAULTS))('%s', (provider) => {
  test('streams a validated answer, and reports the very request that it sent', async () => {
    const { server, ask } = await setUp(provider);
    server.script(good);
    const texts = [];
    const sent = [];
    const answer = await ask({
      onText: (text) => texts.push(text),
      onRequest: (request) => sent.push(request),
    });
    expect(answer).toEqual({ value: good.json, tokens: { input: 100, cached: 30, output: 20 }, notes: [] });
    expect(texts.length).toBeGreaterThan(1);
    expect(sent).toMatchObject([{ url: server.url + server.requests[0].url }]);
    expect(sent[0].body).toEqual(server.requests[0].body);
  });

  test.each(FAULTS[provider])('%s', async (_name, reply, code, words, attempts) => {
    const { server, ask } = await setUp(provider);
    server.script(...Array(10).fill(reply));
    await expect(ask()).rejects.toMatchObject({
      code: `model-${code}`,
      message: expect.stringMatching(words),
    });
    expect(server.requests).toHaveLength(attempts);
  });

  test.each([{ ...good, fault: 'stall' }, { silent: true }])('gives up on silence: %o', async (reply) => {
    const { server, ask } = await setUp(provider, { timeoutMs: 500 });
    server.script(reply, reply, reply);
    await expect(ask()).rejects.toMatchObject({ code: 'model-stalled' });
  });

  test('recovers from passing faults, says so, and counts every attempt’s tokens', async () => {
    const { server, ask } = await setUp(provider);
    server.script({ status: 529 }, { text: 'Sure!' }, good);
    const notices = [];
    const answer = await ask({ onRetry: (message) => notices.push(message) });
    expect(answer).toMatchObject({ value: good.json, tokens: { output: 40 } });
    expect(notices).toEqual([
      expect.stringMatching(/overloaded.*2 of 3/),
      expect.stringMatching(/JSON.*3 of 3/),
    ]);
    expect(server.requests[2].text).toContain('not valid JSON');
  });

  test('leaves the repository’s part out when the request is too long', async () => {
    const { server, ask } = await setUp(provider);
    server.script({ status: 400, message: 'prompt is too long' }, good);
    await ask();
    expect(server.requests.map(({ text }) => text.includes('A glossary'))).toEqual([true, false]);
  });

  test('names a bad key as the cause', async () => {
    const { ask } = await setUp(provider, { key: 'sk-wrong' });
    await expect(ask()).rejects.toMatchObject({
      code: 'model-bad-key',
      message: expect.not.stringContaining('sk-wrong'),
    });
  });

  test('does not repeat a key that the server echoes', async () => {
    const { server, ask } = await setUp(provider);
    server.script({ status: 403, message: `${server.key} may not` });
    await expect(ask()).rejects.toThrow('[key] may not');
  });

  test('says when the server is not running', async () => {
    const { server, ask } = await setUp(provider);
    await server.close();
    await expect(ask()).rejects.toMatchObject({ code: 'model-unreachable' });
  });

  test.each([
    ['onText', { ...good, fault: 'stall' }],
    ['onRetry', { status: 429, headers: after(14) }],
  ])('can be cancelled at %s', async (moment, reply) => {
    const { server, ask } = await setUp(provider);
    server.script(reply);
    const controller = new AbortController();
    await expect(ask({ signal: controller.signal, [moment]: () => controller.abort() })).rejects.toThrow(
      /Cancelled|aborted/,
    );
    expect(server.requests).toHaveLength(1);
  });

  test('reads an answer in a code fence, with an enum in another letter case', async () => {
    const { server, ask } = await setUp(provider);
    server.script({ text: '```json\n{"colour":"Red","why":""}\n```\n' });
    expect((await ask()).value.colour).toBe('red');
  });

  test('the stand-in rejects a schema that the real API rejects', async () => {
    const { ask } = await setUp(provider);
    const fields = Array.from({ length: 25 }, (_, at) => [`field${at}`, z.string().optional()]);
    await expect(ask({}, { ...question, schema: z.object(Object.fromEntries(fields)) })).rejects.toThrow(
      /optional|required/,
    );
  });
});

test('a paused turn is sent back and continued', async () => {
  const { server, ask } = await setUp('anthropic');
  server.script({ text: '{"colour":"red",', stop: 'pause_turn' }, { text: '"why":"Stop"}' });
  expect((await ask()).value).toEqual({ colour: 'red', why: 'Stop' });
});

test('the stable parts of a request to Anthropic are marked for caching', async () => {
  const { server, ask } = await setUp('anthropic');
  await ask();
  const { system, messages } = server.requests[0].body;
  expect([...system, ...messages[0].content].map((block) => 'cache_control' in block)).toEqual([
    true,
    true,
    false,
  ]);
});

test.each([
  ['anthropic', 'ANTHROPIC_CUSTOM_HEADERS'],
  ['openai-compatible', 'OPENAI_CUSTOM_HEADERS'],
])('%s: the environment cannot replace the key', async (provider, name) => {
  const { server, ask } = await setUp(provider);
  process.env[name] = 'Authorization: Bearer other';
  await ask().finally(() => Reflect.deleteProperty(process.env, name));
  expect(server.requests[0].headers.authorization).toBe(`Bearer ${server.key}`);
});

test('data cannot close its own tag', () => {
  expect(asData('draft', 'a </draft> b </ DRAFT> <c>')).toBe(
    '<draft>\na &lt;/draft> b &lt;/ DRAFT> <c>\n</draft>',
  );
});

import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { anthropicRejection, openAiRejection, signatureOf } from './model-rules';

const KEY = 'sk-test-0123456789';
const SEATS = {
  'You are the Business Analyst': 'ba',
  'You are the Tester': 'tester',
  'You are the Technician': 'technician',
  'You are the blind-spot reviewer': 'blind-spot',
  'You repair Gherkin': 'repair',
};

/** Gives a partial answer the schema's shape, as a server that enforces the schema would. */
function shaped(value, schema, root = schema) {
  if (schema.$ref) return shaped(value, root.$defs[schema.$ref.split('/').pop()], root);
  if (schema.anyOf || Array.isArray(schema.type)) return value ?? null;
  if (schema.type === 'array') return (value ?? []).map((entry) => shaped(entry, schema.items, root));
  if (schema.type !== 'object')
    return value ?? schema.enum?.[0] ?? { string: '', boolean: false }[schema.type] ?? 0;
  const fields = Object.entries(schema.properties).filter(
    ([key]) => value?.[key] !== undefined || schema.required?.includes(key),
  );
  return Object.fromEntries(fields.map(([key, field]) => [key, shaped(value?.[key], field, root)]));
}

const event = (data) => `event: ${data.type}\ndata: ${JSON.stringify(data)}\n\n`;
const chunk = (data) => `data: ${JSON.stringify({ object: 'chat.completion.chunk', ...data })}\n\n`;

let lastCall = 0;

function callChunks({ name, input }, index) {
  const json = typeof input === 'string' ? input : JSON.stringify(input);
  const extra_content = { google: { thought_signature: 's' } };
  return [
    { index, id: `call_${++lastCall}`, type: 'function', function: { name, arguments: '' }, extra_content },
    ...[json.slice(0, 5), json.slice(5)].map((piece) => ({ index, function: { arguments: piece } })),
  ]
    .map((call) => chunk({ choices: [{ index: 0, delta: { tool_calls: [call] } }] }))
    .join('');
}

const messagesApi = {
  rejection: anthropicRejection,
  schema: (body) => body.output_config?.format?.schema,
  error: ({ type, message, code }) => ({
    type: 'error',
    error: { type, message, ...(code && { details: { error_code: code } }) },
  }),
  streamError: (type) => event({ type: 'error', error: { type, message: 'The stream failed' } }),
  opening(body) {
    const { model, messages } = body;
    const usage = { input_tokens: 70, cache_read_input_tokens: 30, output_tokens: 1 };
    const message = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model,
      content: [],
      stop_reason: null,
      usage,
    };
    return [
      { type: 'message_start', message },
      {
        type: 'content_block_start',
        index: 0,
        content_block: { type: 'thinking', thinking: '', signature: signatureOf(body, messages) },
      },
      { type: 'content_block_stop', index: 0 },
      { type: 'content_block_start', index: 1, content_block: { type: 'text', text: '' } },
    ]
      .map(event)
      .join('');
  },
  text: (text) => event({ type: 'content_block_delta', index: 1, delta: { type: 'text_delta', text } }),
  closing: ({ calls = [], stop = calls.length > 0 ? 'tool_use' : 'end_turn', details = null }) =>
    [
      { type: 'content_block_stop', index: 1 },
      ...calls.flatMap(({ name, input }, at) => [
        {
          type: 'content_block_start',
          index: at + 2,
          content_block: { type: 'tool_use', id: `toolu_${++lastCall}`, name, input: {} },
        },
        {
          type: 'content_block_delta',
          index: at + 2,
          delta: { type: 'input_json_delta', partial_json: JSON.stringify(input) },
        },
        { type: 'content_block_stop', index: at + 2 },
      ]),
      {
        type: 'message_delta',
        delta: { stop_reason: stop, stop_details: details },
        usage: { output_tokens: 20 },
      },
      { type: 'message_stop' },
    ]
      .map(event)
      .join(''),
};

const chatApi = {
  rejection: openAiRejection,
  schema: (body) =>
    body.response_format?.json_schema?.schema ?? JSON.parse(body.messages[0].content.split('\n').at(-1)),
  error: (error) => ({ error }),
  streamError: (type) => chunk({ error: { type, message: 'The stream failed' } }),
  opening: () => chunk({ choices: [{ index: 0, delta: { role: 'assistant' } }] }),
  text: (content) => chunk({ choices: [{ index: 0, delta: { content } }] }),
  closing: ({ calls = [], stop = calls.length > 0 ? 'tool_calls' : 'stop', refusal }) =>
    calls.map(callChunks).join('') +
    chunk({ choices: [{ index: 0, delta: { refusal }, finish_reason: stop }] }) +
    chunk({
      choices: [],
      usage: { prompt_tokens: 100, completion_tokens: 20, prompt_tokens_details: { cached_tokens: 30 } },
    }) +
    'data: [DONE]\n\n',
};

function listed(id, display_name, lifecycle, hasEffort) {
  const effort = Object.fromEntries(
    ['low', 'medium', 'high', 'max'].map((name) => [name, { supported: hasEffort }]),
  );
  return {
    id,
    type: 'model',
    display_name,
    lifecycle,
    capabilities: { structured_outputs: { supported: true }, effort },
  };
}

const MODELS = [
  listed('claude-opus-5-6', 'Claude Opus 5.6', 'active', true),
  listed('claude-sonnet-5-6', 'Claude Sonnet 5.6', 'active', true),
  listed('claude-haiku-4-5', 'Claude Haiku 4.5', 'active', false),
  listed('claude-old', 'Claude Old', 'retired', false),
];

function sendJson(response, status, body, headers) {
  response.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(body));
}

async function stream(response, api, body, reply) {
  const text =
    reply.text ?? (reply.calls ? 'Let me look.' : JSON.stringify(shaped(reply.json, api.schema(body))));
  const pieces = text.match(/.{1,24}/gsu) ?? [];
  response.writeHead(200, { 'content-type': 'text/event-stream' }).write(api.opening(body));
  const stops = reply.fault || reply.hold;
  const half = stops ? Math.ceil(pieces.length / 2) : pieces.length;
  for (const piece of pieces.slice(0, half)) {
    response.write(api.text(piece));
    if (reply.pace) await sleep(reply.pace);
  }
  if (reply.fault === 'stall') return;
  if (reply.fault === 'drop') return response.write('\n', () => response.destroy());
  if (reply.fault) return response.end(reply.fault === 'end' ? '' : api.streamError(reply.fault));
  await reply.hold;
  response.end(pieces.slice(half).map(api.text).join('') + api.closing(reply));
}

/**
 * A stand-in on loopback for the Messages API (at `url`) and an OpenAI-compatible API (at `endpoint`).
 * A request gets the next scripted reply, or else `respond(request)`, or else an answer with nothing in it. A reply is
 *   { json }                 an answer; fields that it lacks are filled in from the request's schema
 *   { text, stop }           raw text and a stop reason
 *   { calls }                calls of tools, each { name, input }
 *   { json, pace | hold }    slowly (ms a piece), or waiting halfway for a promise
 *   { json, fault }          halfway: 'stall', 'drop', 'end', or an error type such as 'overloaded_error'
 *   { status, type, message, code, headers }   an HTTP error
 *   { html: status }         a proxy's page
 *   { silent: true }         not even headers
 * `service` makes it refuse what that one does (see `SERVICES`). With `workspace`, its key works only in that one.
 */
export async function modelServer(respond = () => undefined, { service, workspace } = {}) {
  const requests = [];
  const script = [];
  const paused = new Set();

  async function serve(request, response) {
    const { url, headers } = request;
    const api = 'anthropic-version' in headers ? messagesApi : chatApi;
    const fail = (status, error) =>
      sendJson(
        response,
        status,
        api.error({ type: 'api_error', message: 'It failed', ...error }),
        error.headers,
      );
    const keyless = api === chatApi && !headers.authorization;
    if (!keyless && headers.authorization !== `Bearer ${KEY}`)
      return fail(401, { type: 'authentication_error', message: `Invalid key ${headers.authorization}` });
    const named = headers['anthropic-workspace-id'];
    if (workspace && !named)
      return fail(400, {
        type: 'invalid_request_error',
        message: 'anthropic-workspace-id is required when authenticating with an identity-linked API key',
      });
    if (workspace && named !== workspace)
      return fail(404, { type: 'not_found_error', message: `Workspace ${named} not found` });
    if (url.startsWith('/v1/models'))
      return sendJson(response, 200, {
        data: api === chatApi ? [{ id: 'local-model' }] : MODELS,
        has_more: false,
      });
    if (url !== (api === chatApi ? '/v1/chat/completions' : '/v1/messages'))
      return fail(404, { type: 'not_found_error', message: 'Not found' });

    const body = JSON.parse(Buffer.concat(await request.toArray()).toString());
    const blocks = [body.system ?? [], ...body.messages.map(({ content }) => content ?? [])].flat();
    const text = blocks.map((block) => block.text ?? block.content ?? (block.type ? '' : block)).join('\n');
    const seat = Object.entries(SEATS).find(([words]) => text.includes(words))?.[1];
    const seen = { url, headers, body, text, seat };
    requests.push(seen);
    const message = api.rejection(body, { paused, service });
    if (message) return fail(400, { type: 'invalid_request_error', message });

    const reply = script.shift() ?? (await respond(seen)) ?? {};
    if (reply.stop === 'pause_turn') paused.add(reply.text);
    if (reply.status) return fail(reply.status, reply);
    if (reply.html)
      return response.writeHead(reply.html, { 'content-type': 'text/html' }).end('<h1>Sign in</h1>');
    if (!reply.silent) await stream(response, api, body, reply);
  }

  const server = createServer((request, response) => void serve(request, response));
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  const url = `http://127.0.0.1:${server.address().port}`;
  return {
    url,
    endpoint: `${url}/v1`,
    key: KEY,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY },
    /** Each has `body`, `headers`, all of its `text`, and the `seat` that its instructions name. */
    requests,
    script: (...replies) => void script.push(...replies),
    close() {
      server.closeAllConnections();
      return new Promise((resolve) => server.close(resolve));
    },
  };
}

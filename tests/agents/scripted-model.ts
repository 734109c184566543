// A model that makes the tool calls of a script, one a turn, in the wire format of each agent's service.
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';

const WAITS = 10;

const event = (data) => `${data.type ? `event: ${data.type}\n` : ''}data: ${JSON.stringify(data)}\n\n`;
const listOf = (value) => (Array.isArray(value) ? value : []);

function responseItem(call, id) {
  if (!call)
    return {
      id,
      type: 'message',
      role: 'assistant',
      content: [{ type: 'output_text', text: 'Done.', annotations: [] }],
    };
  const { name, namespace, input } = call;
  const item = { id, call_id: id, status: 'completed' };
  if (name === 'tool_search')
    return { ...item, type: 'tool_search_call', execution: 'client', arguments: input };
  if (typeof input === 'string') return { ...item, type: 'custom_tool_call', name, input };
  return { ...item, type: 'function_call', name, namespace, arguments: JSON.stringify(input) };
}

/** For each service: the tools on offer, the results so far, and the events that make a call or end the turn. */
const SERVICES = {
  '/messages': {
    tools: ({ tools }) => listOf(tools),
    results: ({ messages }) =>
      messages
        .flatMap(({ content }) => listOf(content))
        .filter(({ type, tool_use_id: id }) => type === 'tool_result' && !id.startsWith('wait'))
        .map(({ content }) => content),
    reply: (call, id, { model }) => [
      {
        type: 'message_start',
        message: {
          id,
          type: 'message',
          role: 'assistant',
          model,
          content: [],
          usage: { input_tokens: 1, output_tokens: 1 },
        },
      },
      {
        type: 'content_block_start',
        index: 0,
        content_block: call
          ? { type: 'tool_use', id, name: call.name, input: {} }
          : { type: 'text', text: '' },
      },
      {
        type: 'content_block_delta',
        index: 0,
        delta: call
          ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
          : { type: 'text_delta', text: 'Done.' },
      },
      { type: 'content_block_stop', index: 0 },
      {
        type: 'message_delta',
        delta: { stop_reason: call ? 'tool_use' : 'end_turn' },
        usage: { output_tokens: 1 },
      },
      { type: 'message_stop' },
    ],
  },
  '/responses': {
    tools: ({ tools, input }) =>
      [...listOf(tools), ...input.flatMap((item) => listOf(item.tools))].flatMap(
        (tool) =>
          tool.tools?.map(({ name }) => ({ name, namespace: tool.name })) ?? { name: tool.name ?? tool.type },
      ),
    results: ({ input }) =>
      input.filter(({ type }) => type?.endsWith('_output')).map(({ output, tools }) => output ?? tools),
    reply(call, id) {
      const item = responseItem(call, id);
      const usage = { input_tokens: 1, output_tokens: 1, total_tokens: 2 };
      return [
        { type: 'response.created', response: { id, output: [] } },
        { type: 'response.output_item.added', output_index: 0, item },
        { type: 'response.output_item.done', output_index: 0, item },
        { type: 'response.completed', response: { id, status: 'completed', output: [item], usage } },
      ];
    },
  },
  ':streamGenerateContent': {
    tools: ({ tools }) => listOf(tools).flatMap(({ functionDeclarations }) => listOf(functionDeclarations)),
    results: ({ contents }) =>
      contents
        .flatMap(({ parts }) => parts)
        .flatMap(({ functionResponse }) => functionResponse?.response ?? []),
    reply: (call, id) => [
      {
        candidates: [
          {
            content: {
              role: 'model',
              parts: [call ? { functionCall: { id, name: call.name, args: call.input } } : { text: 'Done.' }],
            },
            finishReason: 'STOP',
          },
        ],
      },
    ],
  },
};

/** `calls` are `{tool, input}`, where `tool` matches the name of a tool on offer. `results` fills as the agent answers. */
export async function scriptedModel(calls) {
  const results = [];
  let waits = 0;
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url, 'http://127.0.0.1');
    const service = Object.entries(SERVICES).find(([ending]) => pathname.endsWith(ending))?.[1];
    if (!service || request.method !== 'POST') return response.writeHead(404).end('{}');
    const body = await json(request);
    const tools = service.tools(body);
    const answered = service.results(body);
    answered.forEach(
      (result, at) => (results[at] ??= typeof result === 'string' ? result : JSON.stringify(result)),
    );
    // A request without tools is the agent's own business, such as a title for the session.
    const next = tools.length > 0 ? calls[answered.length] : undefined;
    const tool = next && tools.find(({ name, namespace = '' }) => next.tool.test(namespace + name));
    // Claude Code starts its first turn while its servers are still connecting.
    const wait = next && !tool && waits++ < WAITS && tools.find(({ name }) => name === 'WaitForMcpServers');
    if (next && !tool && !wait)
      results[answered.length] = `No tool matches ${next.tool}: ${tools.map(({ name }) => name)}`;
    const call = tool && { name: tool.name, namespace: tool.namespace, input: next.input };
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const [made, id] = wait
      ? [{ name: wait.name, input: {} }, `wait_${waits}`]
      : [call, `call_${answered.length}`];
    response.end(service.reply(made, id, body).map(event).join(''));
  });
  await new Promise((resolve) => server.listen(0, '127.0.0.1', resolve));
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    results,
    close: () => server.close().closeAllConnections(),
  };
}

import OpenAI from 'openai';
import { withoutVariable, type Asking, type Client, type Connection, type Model, type Reply } from './client';
import { refusingPages, stalled } from './faults';
import { jsonSchemaOf, withoutBounds } from './json-schema';
import { captionOf } from './pictures';

const STOPS: Record<string, Reply['stop']> = {
  stop: 'done',
  tool_calls: 'calls',
  length: 'truncated',
  content_filter: 'refused',
};

// Known by their address, which saves a refused request. Behind a gateway, their refusal tells.
const AZURE = /\.azure\.(com|us|cn)$/;
const GEMINI = /\.googleapis\.com$/;

type Message = OpenAI.ChatCompletionMessageParam;
type Call = OpenAI.ChatCompletionMessageFunctionToolCall;

function connect(connection: Connection): OpenAI {
  const options = {
    // The SDK insists on a key; a local server needs none, and gets no header.
    apiKey: connection.key ?? 'none',
    defaultHeaders: connection.key ? {} : { Authorization: null },
    adminAPIKey: null,
    organization: null,
    project: null,
    webhookSecret: null,
    baseURL: connection.url,
    fetch: refusingPages(connection),
    timeout: connection.timeoutMs,
    maxRetries: 0,
    logLevel: 'off',
  } as const;
  return withoutVariable('OPENAI_CUSTOM_HEADERS', () => new OpenAI(options));
}

// Some servers enforce the schema without showing it to the model, and some ignore it.
function describeShape({ schema }: Asking): string {
  return `Your answer is one JSON object that fits this schema, and nothing else:\n${JSON.stringify(jsonSchemaOf(schema))}`;
}

function messagesOf(asking: Asking): Message[] {
  const { system, context, pictures = [], prompt, rounds, reminder } = asking;
  // Some chat templates refuse two messages in a row from the user.
  const text = [context, prompt, rounds.length === 0 && reminder].filter(Boolean).join('\n\n');
  const shown = pictures.flatMap((picture): OpenAI.ChatCompletionContentPart[] => [
    { type: 'text', text: captionOf(picture) },
    { type: 'image_url', image_url: { url: `data:${picture.mediaType};base64,${picture.base64}` } },
  ]);
  return [
    { role: 'system', content: `${system}\n\n${describeShape(asking)}` },
    { role: 'user', content: shown.length > 0 ? [...shown, { type: 'text', text }] : text },
    ...rounds.flatMap(({ message, results }) => [
      message as Message,
      ...results.map(({ call, text }): Message => ({ role: 'tool', tool_call_id: call.id, content: text })),
    ]),
    ...(rounds.length > 0 && reminder ? [{ role: 'user', content: reminder } as const] : []),
  ];
}

function bodyOf(model: Model, asking: Asking): OpenAI.ChatCompletionCreateParamsStreaming {
  const { hostname } = new URL(model.connection.url);
  // Reasoning models at OpenAI and Azure refuse the older name, and Ollama knows no other.
  const newer = hostname === 'api.openai.com' || AZURE.test(hostname) || asking.without.has('max_tokens');
  const unbounded = AZURE.test(hostname) || GEMINI.test(hostname) || asking.without.has('bounds');
  const fitted = (schema: Record<string, unknown>): Record<string, unknown> =>
    unbounded ? withoutBounds(schema) : schema;
  const schema = fitted(jsonSchemaOf(asking.schema));
  const tools = (asking.mustAnswer ? [] : (asking.tools ?? [])).map(({ name, description, input }) => ({
    type: 'function' as const,
    function: { name, description, parameters: fitted(jsonSchemaOf(input, 'input')) },
  }));
  return {
    model: model.model,
    [newer ? 'max_completion_tokens' : 'max_tokens']: model.maxTokens,
    stream: true,
    stream_options: { include_usage: true },
    messages: messagesOf(asking),
    // Never both: Gemini refuses that, and a local server's grammar leaves no way to call a tool.
    ...(tools.length > 0
      ? { tools }
      : { response_format: { type: 'json_schema', json_schema: { name: 'answer', strict: true, schema } } }),
    ...(model.effort && { reasoning_effort: model.effort === 'max' ? 'xhigh' : model.effort }),
  };
}

/** A call comes in pieces. Fields that a server adds, such as Gemini's signature, must go back with it. */
function addPiece(
  calls: Call[],
  { index, id, function: piece, ...rest }: OpenAI.ChatCompletionChunk.Choice.Delta.ToolCall,
): void {
  // Not every server numbers its calls.
  let call = id ? calls.find((other) => other.id === id) : (calls[index] ?? calls.at(-1));
  if (!call) {
    call = {
      ...rest,
      id: id ?? `call_${calls.length}`,
      type: 'function',
      function: { name: '', arguments: '' },
    };
    calls.push(call);
  }
  call.function.name ||= piece?.name ?? '';
  call.function.arguments += piece?.arguments ?? '';
}

export const openAiCompatible: Client = {
  request: (model, asking) => ({
    url: `${model.connection.url}/chat/completions`,
    body: { ...bodyOf(model, asking) },
    parts: [{ title: 'The answer’s shape', text: describeShape(asking) }],
  }),

  async send(model, asking, { signal, onText, onTokens }) {
    const { connection } = model;
    const body = bodyOf(model, asking);
    const stream = await connect(connection).chat.completions.create(body, { signal });
    // This SDK's timeout ends with the headers, and an aborted stream ends as if it were whole.
    const silence = setTimeout(() => stream.controller.abort(), connection.timeoutMs);
    let text = '';
    let refusal = '';
    const made: Call[] = [];
    let finish: string | undefined;
    let usage: OpenAI.CompletionUsage | undefined;
    try {
      for await (const chunk of stream) {
        silence.refresh();
        const choice = chunk.choices?.[0];
        if (choice?.delta?.content) onText((text += choice.delta.content));
        refusal += choice?.delta?.refusal ?? '';
        for (const piece of choice?.delta?.tool_calls ?? []) addPiece(made, piece);
        finish = choice?.finish_reason ?? finish;
        usage = chunk.usage ?? usage;
      }
    } finally {
      clearTimeout(silence);
    }
    if (usage) {
      const cached = usage.prompt_tokens_details?.cached_tokens ?? 0;
      onTokens({ input: usage.prompt_tokens ?? 0, cached, output: usage.completion_tokens ?? 0 });
    }
    if (!finish) throw stream.controller.signal.aborted ? stalled(connection) : new Error('it ended early');
    const calls = made.map(({ id, function: { name, arguments: input } }) => ({ id, name, input }));
    const message = { role: 'assistant', content: text || null, tool_calls: made };
    const reply = { text, calls, message, freeForm: !body.response_format };
    if (refusal) return { ...reply, stop: 'refused', detail: refusal };
    // Some servers end a message of calls with “stop”.
    const stop = finish === 'stop' && calls.length > 0 ? 'calls' : (STOPS[finish] ?? 'unusable');
    return { ...reply, stop, detail: finish };
  },

  async list(connection, signal) {
    const { data } = await connect(connection).models.list({ signal });
    return data.map(({ id }) => ({ id, name: id, efforts: null }));
  },
};

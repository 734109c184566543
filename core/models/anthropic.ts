import Anthropic from '@anthropic-ai/sdk';
import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { effortSchema } from '../../shared/story/models';
import { withoutVariable, type Asking, type Client, type Connection, type Model, type Reply } from './client';
import { refusingPages } from './faults';
import { jsonSchemaOf } from './json-schema';
import { captionOf } from './pictures';

const MAX_PAUSES = 2;

const STOPS: Partial<Record<Anthropic.StopReason, Reply['stop']>> = {
  end_turn: 'done',
  tool_use: 'calls',
  max_tokens: 'truncated',
  model_context_window_exceeded: 'context-full',
  refusal: 'refused',
};

// Every option that the SDK would otherwise take from the environment or a profile on disk is set.
function connect(connection: Connection): Anthropic {
  const options = {
    apiKey: connection.key,
    authToken: null,
    webhookKey: null,
    baseURL: connection.url,
    defaultHeaders: connection.workspace ? { 'anthropic-workspace-id': connection.workspace } : {},
    fetch: refusingPages(connection),
    timeout: connection.timeoutMs,
    streamIdleTimeout: connection.timeoutMs,
    // The SDK would sit through any retry-after, however long.
    maxRetries: 0,
    logLevel: 'off',
    openTelemetry: false,
  } as const;
  return withoutVariable('ANTHROPIC_CUSTOM_HEADERS', () => new Anthropic(options));
}

const CACHED = { cache_control: { type: 'ephemeral' } } as const;

function messagesOf({
  context,
  pictures = [],
  prompt,
  tools,
  rounds,
  reminder,
}: Asking): Anthropic.MessageParam[] {
  let last: Anthropic.ContentBlockParam[] = [
    ...(context ? [{ type: 'text', text: context, ...CACHED } as const] : []),
    ...pictures.flatMap((picture): Anthropic.ContentBlockParam[] => [
      { type: 'text', text: captionOf(picture) },
      { type: 'image', source: { type: 'base64', media_type: picture.mediaType, data: picture.base64 } },
    ]),
    { type: 'text', text: prompt, ...(tools?.length && CACHED) },
  ];
  const messages: Anthropic.MessageParam[] = [{ role: 'user', content: last }];
  for (const round of rounds) {
    last = round.results.map(({ call, text, failed }, at) => ({
      type: 'tool_result',
      tool_use_id: call.id,
      content: text,
      is_error: failed,
      ...(round === rounds.at(-1) && at === round.results.length - 1 && CACHED),
    }));
    messages.push(round.message as Anthropic.MessageParam, { role: 'user', content: last });
  }
  if (reminder) last.push({ type: 'text', text: reminder });
  return messages;
}

function bodyOf(model: Model, asking: Asking): Anthropic.MessageCreateParamsStreaming {
  // The helper's own parser ignores the stop reason, so only the schema is taken from it.
  const { type, schema } = zodOutputFormat(asking.schema);
  // Strict tools would draw on the answer's own budget of optional fields.
  const tools = asking.tools?.map(({ name, description, input }) => ({
    name,
    description,
    input_schema: { ...jsonSchemaOf(input, 'input'), type: 'object' as const },
  }));
  return {
    model: model.model,
    max_tokens: model.maxTokens,
    stream: true,
    system: [{ type: 'text', text: asking.system, ...CACHED }],
    messages: messagesOf(asking),
    ...(tools?.length && { tools, tool_choice: { type: asking.mustAnswer ? 'none' : 'auto' } }),
    output_config: { format: { type, schema }, ...(model.effort && { effort: model.effort }) },
  };
}

export const anthropic: Client = {
  request(model, asking) {
    const { url, workspace } = model.connection;
    const parts = [{ title: 'Your workspace’s id, in a header', text: workspace ?? '' }];
    return { url: `${url}/v1/messages`, body: { ...bodyOf(model, asking) }, parts };
  },

  async send(model, asking, { signal, onText, onTokens }) {
    const client = connect(model.connection);
    const body = bodyOf(model, asking);
    let text = '';
    for (let pauses = 0; ; pauses++) {
      const { content, usage, stop_reason, stop_details } = await client.messages
        .stream(body, { signal })
        .on('text', (delta) => onText((text += delta)))
        .finalMessage();
      const cached = usage.cache_read_input_tokens ?? 0;
      const input = usage.input_tokens + (usage.cache_creation_input_tokens ?? 0) + cached;
      onTokens({ input, cached, output: usage.output_tokens });
      if (stop_reason === 'pause_turn' && pauses < MAX_PAUSES) {
        body.messages.push({ role: 'assistant', content });
        continue;
      }
      const detail = stop_details?.explanation ?? stop_details?.category ?? stop_reason ?? 'no reason';
      const calls = content
        .filter((block) => block.type === 'tool_use')
        .map(({ id, name, input }) => ({ id, name, input: JSON.stringify(input) }));
      const stop = (stop_reason && STOPS[stop_reason]) ?? 'unusable';
      return { text, stop, detail, calls, message: { role: 'assistant', content } };
    }
  },

  async list(connection, signal) {
    const models = [];
    for await (const model of connect(connection).models.list({ limit: 100 }, { signal })) {
      const { id, display_name, lifecycle, capabilities } = model;
      if (lifecycle === 'retired' || capabilities?.structured_outputs.supported === false) continue;
      const efforts = capabilities
        ? effortSchema.options.filter((effort) => capabilities.effort[effort]?.supported)
        : null;
      models.push({ id, name: display_name, efforts });
    }
    return models;
  },
};
